# From the repository's root:  conda env create -f environment.yml
name: stargraphs
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  # pip brings the libraries, since conda-forge lacks some of them for Python 3.15.
  - pip:
      - .
