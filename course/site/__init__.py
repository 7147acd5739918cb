"""The course as a static site: Sphinx makes the pages, and JupyterLite the live lessons."""

from stargraphs.startup import skip_address_grammar

skip_address_grammar()
