"""The one table of commands, which feeds the menus, the toolbar, the tree's menu and the shortcuts."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from skill_studio import __version__
from skill_studio.app.errors import StudioError
from skill_studio.app.folders import demo_folder
from skill_studio.app.i18n import LANGUAGES, _
from skill_studio.ui.dialogs import show_about

if TYPE_CHECKING:
    from skill_studio.ui.window import Window

_Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    run: Callable[[], object]
    keys: tuple[_Key | str, ...] = ()
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    icon: str = ""
    toolbar_title: str = ""
    in_tree: bool = False  # its keys work only there, where they cannot be meant for text


Menus = dict[str, list[Command | None]]  # None is a separator

TREE_MENU = (
    "new_file",
    "add_files",
    None,
    "rename",
    "duplicate",
    "delete",
    "reveal",
    None,
    "install",
    "pack",
    None,
    "new_skill",
    "close_folder",
)
MODEL_MENU = ("propose_phrases", "improve_description", None, "rehearse", "compare")
SHARE_MENU = ("install", "pack", None, "import", None, "new_version")


def command_menus(window: "Window") -> Menus:
    return {
        _("&File"): _file(window),
        _("&Edit"): _edit(window),
        _("&View"): _view(window),
        _("&Go"): _go(window),
        _("&Problems"): _problems(window),
        _("&Run"): _run(window),
        _("&Model"): _model(window),
        _("&Share"): _share(window),
        _("&Help"): [
            Command("prepare_offline", _("Prepare for Use Offline…"), window.extras.prepare_offline),
            Command("about", _("About Skill Studio"), lambda: show_about(window, __version__)),
        ],
    }


def _file(window: "Window") -> list[Command | None]:
    workspace, files, folders = window.workspace, window.file_actions, window.folder_actions

    def save() -> None:
        workspace.save([workspace.document] if workspace.document else [])

    def can_save() -> bool:
        return workspace.document is not None and not workspace.document.read_only_reason

    return [
        Command(
            "new_skill",
            _("New Skill…"),
            window.skill_actions.new,
            (_Key.New,),
            icon="plus",
            toolbar_title=_("New skill"),
        ),
        Command("duplicate", _("Duplicate Skill…"), window.skill_actions.duplicate, (), lambda: workspace.skill),
        Command("new_file", _("New File…"), files.new_file, ("Ctrl+Shift+N",), lambda: workspace.skill),
        Command(
            "add_files", _("Add Existing Files…"), files.add_files, (), lambda: workspace.skill and not demo_folder()
        ),
        None,
        Command(
            "open",
            _("Open Folder…"),
            folders.choose,
            (_Key.Open,),
            lambda: not demo_folder(),
            icon="folder-outline",
            toolbar_title=_("Open folder"),
        ),
        Command("samples", _("Open the Samples"), folders.open_samples),
        Command(
            "close_folder",
            _("Close This Folder"),
            lambda: folders.close(files.selected_root),
            (),
            lambda: files.selected_root,
        ),
        None,
        Command("save", _("Save"), save, (_Key.Save,), can_save, icon="content-save-outline", toolbar_title=_("Save")),
        Command(
            "save_all", _("Save All"), lambda: workspace.save(workspace.unsaved()), ("Ctrl+Shift+S",), workspace.unsaved
        ),
        None,
        Command(
            "rename", _("Rename…"), window.skill_actions.rename_selected, ("F2",), lambda: files.selected, in_tree=True
        ),
        Command(
            "delete",
            _("Move to Trash…"),
            files.delete,
            (_Key.Delete, "Ctrl+Backspace"),
            lambda: files.selected,
            in_tree=True,
        ),
        Command("reveal", _("Show in File Manager"), files.reveal, (), lambda: files.selected or files.selected_root),
        None,
        Command("quit", _("Quit"), window.close, (_Key.Quit, "Ctrl+Q")),
    ]


def _edit(window: "Window") -> list[Command | None]:
    editing, editor = window.editing, window.editing.editor

    def on_focused(method: str, title: str, key: _Key) -> Command:
        return Command(method, title, lambda: getattr(window.focusWidget(), method, bool)(), (key,))

    def has_text() -> bool:
        return editor.shown is not None

    return [
        Command(
            "undo",
            _("Undo"),
            lambda: editor.step_history(forwards=False),
            (_Key.Undo,),
            lambda: editor.document().isUndoAvailable(),
            icon="undo",
            toolbar_title=_("Undo"),
        ),
        Command(
            "redo",
            _("Redo"),
            lambda: editor.step_history(forwards=True),
            (_Key.Redo,),
            lambda: editor.document().isRedoAvailable(),
        ),
        None,
        on_focused("cut", _("Cut"), _Key.Cut),
        on_focused("copy", _("Copy"), _Key.Copy),
        on_focused("paste", _("Paste"), _Key.Paste),
        None,
        Command("find", _("Find…"), lambda: editing.find_text(replacing=False), (_Key.Find,), has_text),
        Command(
            "replace",
            _("Replace…"),
            lambda: editing.find_text(replacing=True),
            (_Key.Replace, "Ctrl+Alt+F" if sys.platform == "darwin" else "Ctrl+H"),
            has_text,
        ),
        Command("find_next", _("Find Next"), editing.find_bar.find_next, (_Key.FindNext,), has_text),
        Command(
            "find_previous",
            _("Find Previous"),
            lambda: editing.find_bar.find_next(True),
            (_Key.FindPrevious,),
            has_text,
        ),
    ]


def _view(window: "Window") -> list[Command | None]:
    workspace, theme, mode, fold = window.workspace, window.theme, window.mode, window.editing.editor.fold

    def scheme(name: str, title: str) -> Command:
        return Command(f"theme_{name}", title, lambda: theme.choose(name), checked=lambda: theme.choice == name)

    def tongue(code: str, title: str) -> Command:
        return Command(
            f"language_{code}",
            title,
            lambda: window.choose_language(code),
            checked=lambda: window.settings.language == code,
        )

    return [
        Command(
            "simple",
            _("Simple Mode"),
            lambda: mode.choose(not mode.is_simple),
            ("Ctrl+Shift+M",),
            checked=lambda: mode.is_simple,
        ),
        Command(
            "questions", _("Description as Three Questions"), mode.toggle_questions, checked=lambda: mode.asks_questions
        ),
        None,
        Command(
            "preview",
            _("Preview"),
            lambda: window.editing.toggle_view(of_agent=False),
            ("Ctrl+Shift+V",),
            lambda: window.editing.can_preview,
        ),
        Command(
            "agent_view",
            _("What the Agent Sees"),
            lambda: window.editing.toggle_view(of_agent=True),
            ("Ctrl+Shift+A",),
            lambda: workspace.shows_skill_file,
        ),
        Command(
            "fold",
            _("Fold the Frontmatter"),
            fold.toggle,
            ("Ctrl+Shift+Y",),
            lambda: fold.is_possible,
            lambda: fold.is_folded,
        ),
        Command("more_fields", _("More Fields"), window.form.toggle_more, (), lambda: workspace.shows_skill_file),
        Command(
            "overview",
            _("Library Overview"),
            window.extras.show_overview,
            ("Ctrl+L",),
            lambda: workspace.skill,
            toolbar_title=_("Library overview"),
        ),
        None,
        scheme("system", _("Follow the System's Colours")),
        scheme("light", _("Light")),
        scheme("dark", _("Dark")),
        None,
        tongue("system", _("Follow the System's Language")),
        *(tongue(code, title) for code, title in LANGUAGES.items()),
    ]


def _go(window: "Window") -> list[Command | None]:
    workspace, editor = window.workspace, window.editing.editor
    return [
        Command("palette", _("Find a Command…"), window.extras.show_palette, ("Ctrl+Shift+P",)),
        Command(
            "quick_open", _("Open a File by Its Name…"), lambda: window.extras.show_finder(in_text=False), ("Ctrl+P",)
        ),
        Command(
            "search_all", _("Search in All Files…"), lambda: window.extras.show_finder(in_text=True), ("Ctrl+Shift+F",)
        ),
        None,
        Command("go_search", _("Search Skills"), window.tree_panel.focus_search, ("Ctrl+K",)),
        Command("go_tree", _("Skill Tree"), window.tree_panel.tree.setFocus, ("Ctrl+1",)),
        Command("go_description", _("Description"), window.focus_description, ("Ctrl+2",), lambda: workspace.skill),
        Command("go_editor", _("Editor"), window.editing.focus_view, ("Ctrl+3",), lambda: workspace.skill),
        Command("go_phrase", _("Try a Phrase"), window.playground.focus_phrase, ("Ctrl+4", "Ctrl+T")),
        Command("go_problems", _("Problems"), window.focus_problems, ("Ctrl+5",), lambda: workspace.skill),
        Command("go_run", _("Script Arguments"), window.focus_arguments, ("Ctrl+6",), lambda: workspace.skill),
        Command("go_history", _("History"), window.page.show_history, ("Ctrl+7",), lambda: workspace.skill),
        None,
        Command("open_at_cursor", _("File at the Cursor"), editor.open_file_at_cursor, ("F12",), lambda: editor.shown),
    ]


def _problems(window: "Window") -> list[Command | None]:
    problems, fixing, editor = window.problems, window.fixing, window.editing.editor

    def fix_selected() -> None:
        if not problems.current or not problems.current.fix:
            raise StudioError(_("Choose a problem that has a Fix button first."))
        fixing.fix(problems.current)

    def move_section() -> None:
        if editor.shown:
            fixing.move_section(editor.shown.positions.from_qt(editor.textCursor().position()))

    return [
        Command("next_problem", _("Next Problem"), problems.jump_to_next, ("F8",), problems.list.count),
        Command("fix", _("Fix This Problem"), fix_selected, ("Alt+Return",), problems.list.count),
        Command("fix_all", _("Fix All…"), fixing.fix_all, ("Alt+Shift+Return",), lambda: fixing.can_fix_all),
        None,
        Command(
            "move_section", _("Move a Section into References…"), move_section, (), lambda: window.form.binding.document
        ),
    ]


def _run(window: "Window") -> list[Command | None]:
    runner, tests, workspace = window.runner, window.tests, window.workspace

    def in_tab(tool: QWidget, action: Callable[[], object]) -> Callable[[], object]:
        def run() -> None:
            window.page.show_tool(tool)
            action()

        return run

    def can_start() -> bool:
        return runner.can_start

    return [
        Command("run_script", _("Run the Script"), in_tab(runner, runner.start), ("Ctrl+R", "F5"), can_start),
        Command("stop_script", _("Stop"), runner.session.stop, ("Ctrl+.", "Shift+F5"), lambda: runner.is_running),
        Command(
            "run_elsewhere",
            _("Try It from Another Folder"),
            in_tab(runner, lambda: runner.start("folder")),
            (),
            can_start,
        ),
        Command(
            "run_sentence",
            _("Try It with a Whole Sentence"),
            in_tab(runner, lambda: runner.start("sentence")),
            (),
            can_start,
        ),
        Command("set_up", _("Python, Variables and Time Limit…"), runner.set_up, (), lambda: workspace.skill),
        None,
        Command(
            "test_skill",
            _("Run This Skill's Cases"),
            in_tab(tests, tests.run_skill),
            ("Ctrl+Shift+R",),
            lambda: workspace.skill,
        ),
        Command(
            "test_library", _("Run Every Skill's Cases"), in_tab(tests, tests.run_library), (), lambda: workspace.skill
        ),
    ]


def _has_skill(window: "Window") -> bool:
    return window.workspace.skill is not None


def _share(window: "Window") -> list[Command | None]:
    has_skill = partial(_has_skill, window)

    return [
        Command(
            "install",
            _("Install, and Compare Copies…"),
            lambda: window.extras.sharing.install(),
            ("Ctrl+I",),
            has_skill,
        ),
        Command("pack", _("Pack as a File…"), lambda: window.extras.sharing.pack(), (), has_skill),
        None,
        Command("import", _("Import…"), lambda: window.extras.import_from(""), ("Ctrl+Shift+I",)),
        None,
        Command("new_version", _("New Version…"), window.extras.new_version, (), has_skill),
    ]


def _model(window: "Window") -> list[Command | None]:
    has_skill = partial(_has_skill, window)

    return [
        Command("real_model", _("Try Phrases on a Real Model"), lambda: window.playground.show_side(of_model=True)),
        Command("propose_phrases", _("Propose Phrases…"), lambda: window.extras.model.propose_phrases(), (), has_skill),
        Command(
            "improve_description",
            _("Improve the Description…"),
            lambda: window.extras.model.improve_description(),
            (),
            has_skill,
        ),
        None,
        Command("rehearse", _("Rehearse a Request…"), lambda: window.extras.model.rehearse(), ("Ctrl+E",), has_skill),
        Command("compare", _("Compare With and Without…"), lambda: window.extras.model.compare(), (), has_skill),
        None,
        Command("set_up_model", _("Set Up a Model…"), lambda: window.extras.model.desk.set_up()),
    ]
