"""Stands in the browser under the name of a package that the site was built without."""


class NotOnThisSiteError(ModuleNotFoundError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in the place of a traceback."""
        return [str(self)]


raise NotOnThisSiteError(
    f"This needs {__name__}, which this copy of the site lacks. You did nothing wrong.\n"
    "Go on with the next cell, or install stargraphs on your own computer to run this one.",
    name=__name__,
)
