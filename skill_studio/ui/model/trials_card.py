"""The playground's "Real model" side: how often the model loads which skill."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QMenu

from skill_studio.app.i18n import _
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import Connection
from skill_studio.llm.model import Model
from skill_studio.llm.trials import RUNS, Tally, first_failure, run_trials, trials_announcement
from skill_studio.triggers.saved import SavedPhrase
from skill_studio.ui.model.desk import Desk
from skill_studio.ui.model.work_bar import WorkBar
from skill_studio.ui.playground.saved_list import Rate
from skill_studio.ui.widgets import STRETCH, ElidedLabel, button, column, label, row, set_tone


class TrialsCard(QFrame):
    rates_changed = Signal()

    def __init__(self, desk: Desk, saved: Callable[[], Sequence[SavedPhrase]], more: QMenu) -> None:
        super().__init__()
        self._desk = desk
        self._saved = saved
        self._phrase = ""
        self._results: dict[str, tuple[Tally, object]] = {}  # each with the desk's stamp at the time
        self._told_of: Connection | None = None  # the user knows what one phrase sends to it
        self.setProperty("look", "card")
        self._who, self._result, self._usage = ElidedLabel(), label(wrap=True), label(tone="muted", wrap=True)
        self._result.setObjectName("model_result")
        self._usage.setObjectName("model_usage")
        self._usage.hide()
        self._one = button(_("Ask"), self.ask_typed, look="primary", name=_("Ask the model about this phrase"))
        self._all = button(_("All saved"), self._ask_saved, name=_("Ask the model about every saved phrase"))
        others = button(_("More"))
        others.setProperty("menu", True)
        others.setMenu(more)
        self.bar = WorkBar()
        heading = row(self._who, STRETCH, button(_("Set up…"), desk.set_up, look="quiet"), spacing=2)
        actions = row(self._one, self._all, STRETCH, others, spacing=4)
        self.setLayout(column(heading, self._result, self._usage, self.bar, actions, margins=(12, 6, 8, 10), spacing=5))
        desk.changed.connect(self._show_all)
        self.show_phrase("")

    def rate_of(self, name: str, phrase: SavedPhrase) -> Rate | None:
        if phrase.query not in self._results:
            return None
        tally, stamp = self._results[phrase.query]
        text = _("not measured") if tally.failures else f"{tally.count(name)}/{len(tally.loads)}"
        if stamp != self._desk.stamp:
            return Rate(_("{rate}, stale").format(rate=text), "muted", tally.summary)
        return Rate(text, {True: "good", False: "error", None: "warning"}[tally.passes(name, phrase)], tally.summary)

    def show_phrase(self, phrase: str) -> None:
        self._phrase, connection = phrase.strip(), self._desk.connection
        self._who.setText(connection.title if connection else _("No model is set up"))
        text, tone = (
            _("The model sees the list of skills and the phrase, {runs} times over.").format(runs=RUNS),
            "muted",
        )
        if found := self._results.get(self._phrase):
            tally, is_stale = found[0], found[1] != self._desk.stamp
            text = tally.summary + (
                "\n" + _("Stale: a description or the model has changed since.") if is_stale else ""
            )
            tone = "muted" if is_stale else "warning" if tally.failures else ""
        self._result.setText(text)
        set_tone(self._result, tone)
        self._one.setEnabled(bool(self._phrase) and not self.bar.progress)
        self._all.setEnabled(bool(self._saved()) and not self.bar.progress)

    def ask_typed(self) -> None:
        if self._one.isEnabled():
            self._desk.prepare(partial(self._ask, [self._phrase]))

    def _ask_saved(self) -> None:
        self._desk.prepare(partial(self._ask, list(dict.fromkeys(phrase.query for phrase in self._saved()))))

    def _ask(self, phrases: list[str], connection: Connection, catalogue: Catalogue) -> None:
        desk, stamp = self._desk, self._desk.stamp
        is_known = len(phrases) == 1 and connection == self._told_of
        if self.bar.progress or not (
            is_known or desk.agreed(trials_announcement(connection, catalogue, phrases, RUNS))
        ):
            return
        self._told_of = connection

        def take(tally: Tally) -> None:
            # A phrase that a cancel never reached keeps the result that it had.
            if tally.loads or not progress.is_cancelled:
                self._results[tally.phrase] = tally, stamp
            self._show_all()

        def work(model: Model) -> dict[str, Tally]:
            model.progress.begin(len(phrases) * RUNS)
            return run_trials(model, catalogue, phrases, RUNS, lambda tally: desk.background.post(partial(take, tally)))

        self.bar.follow(progress := desk.start(connection, work, partial(self._end, catalogue.favoured, self._saved())))
        self._usage.hide()
        self._show_all()

    def _end(self, name: str, saved: Sequence[SavedPhrase], tallies: dict[str, Tally] | None, usage: str) -> None:
        self.bar.follow(None)
        tallies, lines = tallies or {}, []
        verdicts = [tallies[phrase.query].passes(name, phrase) for phrase in saved if phrase.query in tallies]
        if len(tallies) > 1 and (measured := [verdict for verdict in verdicts if verdict is not None]):
            lines.append(
                _("The model got {passed} of {total} right.").format(passed=sum(measured), total=len(measured))
            )
        failure = first_failure(tallies.values())
        if failure and failure not in self._result.text():
            lines.append(_("Not measured: {reason}").format(reason=failure))
        self._usage.setText("\n".join([*lines, usage]))
        self._usage.show()
        self._show_all()

    def _show_all(self) -> None:
        self.show_phrase(self._phrase)
        self.rates_changed.emit()
