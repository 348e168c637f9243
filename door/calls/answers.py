"""Keys from a client that sends a line at a time. A line is one answer, and its Enter is no key."""

from ansi.keys import BACKSPACE, ENTER, ERASE_LINE

ENTRY = "\n"  # in a call's inbox, this and then a whole line of text
FORM = "\v"  # and this, before each field of a form that the web page has sent


def gather(keys: list[str]) -> tuple[list[str], list[str]]:
    """What goes to the inbox, and the keys of a line that has not ended."""
    answers: list[str] = []
    text, controls, start = "", list[str](), 0
    for at, key in enumerate(keys):
        if key == ENTER:
            answers += [*controls, ENTRY + text] if text else controls or [ENTER]
            text, controls, start = "", [], at + 1
        elif len(key) == 1:
            text += key
        elif text and key in (BACKSPACE, ERASE_LINE):
            text = text[:-1] if key == BACKSPACE else ""
        else:
            controls.append(key)
    return answers, keys[start:]
