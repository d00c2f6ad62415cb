import ast
import re
from pathlib import Path

import skill_studio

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
