"""Figures under the user's own settings of matplotlib, and with arguments of the wrong kind."""

from io import BytesIO

import pytest
from matplotlib import rc_context
from matplotlib.image import imread

import stargraphs as sg
from stargraphs.figures.prose import Type, paragraph


def test_a_notebook_s_picture_keeps_its_paper():
    with rc_context({"savefig.transparent": True}):
        picture, _ = sg.StarExplorer([0.9, 0.8], panels="loadings").figure().png()
    assert imread(BytesIO(picture))[..., 3].min() == 1


def test_lines_are_broken_for_the_typeface_in_use():
    def height():
        return paragraph("ill " * 40, 0, 0, 200, Type(14), 1)[1]

    narrow = height()
    with rc_context({"font.family": "monospace"}):
        assert height() > narrow


@pytest.mark.parametrize("arguments", [(3,), ([["loadings"]],), (None, ["dark"])])
def test_arguments_of_the_wrong_kind_are_refused(arguments):
    with pytest.raises(sg.InputError):
        sg.StarExplorer().figure(*arguments)
