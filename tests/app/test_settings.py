import json

from skill_studio.app.folders import config_folder
from skill_studio.app.settings import Settings, load_settings, save_settings

FORMAT_1 = """{"format": 1, "folders": ["/a"], "closed_folders": ["/b"], "skill": "/a/x", "theme": "dark",
"fold_frontmatter": false, "layout": {"window": "AA=="}, "from_a_later_release": [1]}"""


def store(text):
    config_folder().mkdir(parents=True)
    (config_folder() / "settings.json").write_text(text)


def test_format_1_opens_whole_and_unknown_keys_survive():
    store(FORMAT_1)
    settings = load_settings()
    assert settings == Settings(["/a"], ["/b"], "/a/x", "dark", fold_frontmatter=False, layout={"window": "AA=="})
    save_settings(settings)
    assert json.loads(FORMAT_1).items() <= json.loads((config_folder() / "settings.json").read_text()).items()


def test_a_value_of_the_wrong_type_costs_only_itself():
    store('{"folders": [1], "theme": "dark"}')
    assert load_settings() == Settings(theme="dark")


def test_a_damaged_file_is_set_aside():
    store("{oops")
    save_settings(load_settings())
    assert (config_folder() / "settings.damaged.json").read_text() == "{oops"
