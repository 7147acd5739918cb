"""Controls as HTML nodes. They are native elements, so keyboards and screen readers know them."""

import json
from functools import lru_cache

from ..scenes import controls as c
from ..scenes.gestures import Key
from ..scenes.rich import plain
from .nodes import Node, colour, key_text, node, rich_nodes


@lru_cache(maxsize=1024)
def control_node(control: c.Control) -> Node:
    """Most controls stay as they are from one frame to the next, so their nodes are kept."""
    match control:
        case c.Button():
            is_sign = len(plain(control.label)) < 3
            attrs = {
                **_common(control, "sg-button"),
                "type": "button",
                "title": control.hint or None,
                "aria-label": control.hint if is_sign and control.hint else None,
            }
            return node("button", attrs, *rich_nodes(control.label), id=key_text(control.key))
        case c.Toggle():
            box = {**_common(control, ""), "class": None, "type": "checkbox"}
            return node(
                "label",
                {"class": f"sg-option {control.style}"},
                node("input", {**box, "checked": bool(control.value)}),
                node("span", {}, *rich_nodes(control.label)),
                id=key_text(control.key),
            )
        case c.Choice():
            return _menu(control) if control.form == "menu" else _radios(control)
        case c.Entry():
            return _entry(control)
        case c.Slider():
            return _slider(control)
        case c.Upload():
            attrs = {
                "type": "file",
                "accept": control.accept or None,
                "data-key": key_text(control.key),
                "data-limit": c.MAX_UPLOAD,
            }
            style = {"class": "sg-button sg-upload"}
            return node("label", style, control.label, node("input", attrs), id="upload")
        case c.Note():
            attrs = {
                "class": f"sg-note {control.style}",
                "data-key": _optional(control.key),
                "aria-live": "polite" if control.live else None,
            }
            return node("div", attrs, *rich_nodes(control.text))
        case c.Progress():
            # Until there is progress to tell, the bar only shows that work is under way.
            bar = {"aria-label": control.label, "value": control.value or None, "max": 1}
            return node("progress", bar, id="begun" * bool(control.value))
        case c.Row():
            attrs = {"class": f"sg-row {control.style}", "data-key": _optional(control.key)}
            return node("div", attrs, *map(control_node, control.children))
    column = {"class": f"sg-column {control.style}"}
    if "sg-prose" in control.style.split():  # Text that scrolls must be in reach of the keyboard.
        column["tabindex"] = "0"
    return node("div", column, *map(control_node, control.children))


def _optional(key: Key | None) -> str | None:
    return None if key is None else key_text(key)


def _common(control: c.Button | c.Toggle | c.Choice | c.Entry, style: str) -> dict[str, object]:
    return {
        "class": f"{style} {control.style}",
        "data-key": key_text(control.key),
        "disabled": None if control.enabled else "",
    }


def _menu(choice: c.Choice) -> Node:
    title = node("option", {"value": "null", "disabled": "", "hidden": ""}, choice.label)
    entries = [
        node("option", {"value": json.dumps(option.value)}, plain(option.label))
        for option in choice.options
    ]
    attrs = {
        **_common(choice, "sg-menu"),
        "aria-label": choice.label,
        "value": json.dumps(choice.value),
    }
    return node("select", attrs, title, *entries, id=key_text(choice.key))


def _radios(choice: c.Choice) -> Node:
    def radio(option: c.Option) -> Node:
        attrs = {
            **_common(choice, ""),
            "class": None,
            "type": "radio",
            "name": key_text(choice.key),
            "data-value": json.dumps(option.value),
            "checked": option.value == choice.value,
        }
        label = node("span", {}, *rich_nodes(option.label))
        return node("label", {"class": f"sg-option {option.style}"}, node("input", attrs), label)

    group = {
        "class": f"sg-{choice.form} {choice.style}",
        "role": "radiogroup",
        "aria-label": choice.label,
    }
    return node("div", group, *map(radio, choice.options), id=key_text(choice.key))


def _entry(entry: c.Entry) -> Node:
    attrs = {
        **_common(entry, "sg-entry"),
        "aria-label": entry.label,
        "value": entry.value,
        "placeholder": entry.placeholder or None,
        "data-submit": _optional(entry.submit),
        "autocomplete": "off",
        "spellcheck": "false",
    }
    if entry.lines > 1:
        return node(
            "textarea",
            {**attrs, "rows": entry.lines, "data-limit": c.MAX_UPLOAD},
            id=key_text(entry.key),
        )
    return node("input", {**attrs, "type": "text"}, id=key_text(entry.key) + "typed")


def _slider(slider: c.Slider) -> Node:
    attrs = {
        "class": "sg-slider" + " sg-signed" * (slider.low == -slider.high),
        "type": "range",
        "style": f"--sg-tone: {colour(slider.tone)}",
        "aria-label": slider.label,
        "min": slider.low,
        "max": slider.high,
        "step": "any",
        "value": str(round(slider.value, 6)),
        "data-key": key_text(slider.key),
        "data-step": slider.step,
    }
    return node("input", attrs, id=key_text(slider.key))
