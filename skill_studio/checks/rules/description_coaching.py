"""Advice on the description."""

import re
from collections.abc import Iterator

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule
from skill_studio.checks.subject import Subject
from skill_studio.hosts.listing import Listing
from skill_studio.skill.description.parts import HAN, parts_of_description

VAGUE = Rule("description-vague", "It has too few telling words for an agent to pick the skill.")
NO_WHEN = Rule("description-no-when", "It does not say when to use the skill.")
NO_RESULT = Rule("description-no-result", "It does not say what the skill gives.")
LATE = Rule("trigger-past-cut-off", "The words that say when come after the point where a chosen target cuts it.")
SEVERAL = Rule("several-outputs", "It promises several unrelated results.")
NO_EXCLUSION = Rule("description-no-exclusion", "It does not say when not to use the skill.")

_EMPTY_WORDS = frozenset(
    """a all an and any anything are asks assist assistant assists be can common data do does everything file files for
    general handle handles handy help helper helpful helps is it kinds many misc needed needs of on or other process
    processes provides skill some something stuff support task tasks that the things this to tool tools use used useful
    user users utilities utility various wants when whenever with work works you your todo description""".split()  # noqa: SIM905
)
_EMPTY_CHINESE = re.compile(
    "帮助|用户|处理|各种|各类|一些|相关|任务|事情|工具|助手|技能|通用|实用|有用|需要|使用|可以|用于|进行|提供|功能|问题|一个|[的时当和与]"
)
_ANOTHER_RESULT = re.compile(
    r"\b(?:also|additionally|plus,?) (?:can )?(?:generat|creat|writ|send|translat|convert|draw|book|build|deploy"
    r"|schedul|produc|mak)\w*"
    r"|(?:还|也|另外|此外)(?:能|可以|可|会|支持)(?:生成|翻译|发送|撰写|写|制作|画|查询|转换|预订)",
    re.IGNORECASE,
)
_KINDS_OF_RESULT = tuple(
    re.compile(pattern)
    for pattern in (
        r"\btranslates\b|翻译",
        r"\bsummari[sz]es\b|总结|摘要",
        r"\b(?:sends|writes|drafts) e-?mails|(?:发|写|发送)邮件",
        r"\b(?:draws|generates|makes|creates) (?:charts|images|pictures|slides|logos)|画图|生成图|做\s?ppt",
        r"\b(?:books|schedules) \w|预订|安排日程",
        r"\b(?:checks|reports) the weather|查天气|查询天气",
        r"\b(?:writes|reviews|deploys) code|写代码",
    )
)


def check(subject: Subject) -> Iterator[Fault]:
    listing = Listing.of(subject.skill)
    # A manual-only skill is not picked by its description.
    if not listing.description or listing.manual_only:
        return
    description, span = listing.full_description, subject.span_of("description")
    if _is_vague(description):
        message = _(
            "The description is too vague for an agent to pick the skill. "
            "Name the result, in the words that a user would say."
        )
        yield Fault(VAGUE, message, span)
        return
    parts = parts_of_description(description)
    if not parts.when:
        yield Fault(
            NO_WHEN, _("Say when to use the skill, as in “Use when the user asks about…”. Agents go by that."), span
        )
    if not parts.gives:
        yield Fault(NO_RESULT, _("Say what the skill gives, as in “Returns a seven-day plan”."), span)
    cutting = [
        target
        for target in subject.targets
        if parts.when_starts + 20 > target.listing.get("cut", len(description) + 20)
    ]
    if cutting:
        message = _(
            "{agent} shows only the first {count:,} characters, and the words that say when come later. "
            "Move them forward."
        )
        yield Fault(LATE, message.format(agent=cutting[0].title, count=cutting[0].listing["cut"]), span)
    gives = description[: parts.when_starts or None].lower()
    if _ANOTHER_RESULT.search(description) or sum(bool(kind.search(gives)) for kind in _KINDS_OF_RESULT) >= 3:
        yield Fault(
            SEVERAL,
            _("The skill promises several unrelated results. One skill for each is picked more reliably."),
            span,
        )
    if not parts.when_not:
        yield Fault(
            NO_EXCLUSION,
            _("Say when not to use it, as in “Do not use for…”, to keep near misses from loading it."),
            span,
        )


def _is_vague(description: str) -> bool:
    if len(description) > 200:
        return False
    words = {word for word in re.findall(r"[a-z][a-z0-9]+", description.lower()) if word not in _EMPTY_WORDS}
    return len(words) + len(HAN.findall(_EMPTY_CHINESE.sub("", description))) / 2 < 2
