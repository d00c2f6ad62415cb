import ast
import re
from pathlib import Path
from string import Formatter

from babel.messages.pofile import read_po

import skill_studio
from skill_studio.app.i18n import _, ngettext, speak
from tools import translations

SHOWS_TEXT = re.compile(
    r"label|button|line_edit|StudioError|tell|add(Action|Tab|Menu)|set\w*(Text|Title|Tip)|setAccessibleName"
)


def test_no_words_reach_the_user_without_gettext():
    bare = []
    for path in Path(skill_studio.__file__).parent.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and SHOWS_TEXT.fullmatch(
                getattr(call.func, "attr", getattr(call.func, "id", ""))
            ):
                texts = [word.value for word in call.args[:1] if isinstance(word, ast.Constant)]
                bare += [
                    (path.name, text) for text in texts if re.search("[a-z]{3}", str(text)) and text != "Skill Studio"
                ]
    assert bare == []


def catalogue():
    with translations.SOURCE.open("rb") as file:
        return [message for message in read_po(file) if message.id]


def test_every_text_is_translated_and_none_is_left_over():
    translated = {message.id for message in catalogue() if all(forms(message.string)) and not message.fuzzy}
    assert translated == {message.id for message in translations.extracted() if message.id}, "run tools/translations.py"


def test_a_translation_fills_in_the_same_values_as_its_original():
    def fields(text):
        return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name is not None}

    for message in catalogue():
        assert fields(forms(message.string)[0]) == fields(forms(message.id)[-1]), message.id


def test_the_compiled_catalogue_is_up_to_date():
    speak("zh_CN")
    for message in catalogue():
        shown = ngettext(*message.id, 2) if message.pluralizable else _(message.id)
        assert shown == forms(message.string)[0], "run tools/translations.py"


def forms(text):
    return [text] if isinstance(text, str) else list(text)
