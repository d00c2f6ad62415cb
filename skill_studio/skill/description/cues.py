"""The wordings, in English and Chinese, with which descriptions rule something out."""

import re

# Repetitions are bounded, or run on a short slice, so that long descriptions take linear time.
_USED = r"(?:use|trigger|invoke|activate|load|apply|applie|call|run|fire|pick|select|choose)(?:e?d|s)?"
_NOT = r"(?:(?:do|does|should|must|will|is|are)\s)?(?:not|never)|(?:do|does|should|must|wo|is|ca)n['’]?t|cannot"
# 别 also ends words such as 识别 and 分别.
_BIE = r"(?:(?<![一-鿿])|(?<=[时就请万但]))别"
OPENS_EXCLUSION = re.compile(
    rf"""\b(?:{_NOT})\s(?:ever\s|to\s)?(?:be\s)?{_USED}\b(?:\s(?:this|it)\b)?(?:\sskill)?
    |\b(?:{_NOT})\s(?:(?:intended|meant|suitable|designed|suited|appropriate|needed)\s)?(?:for|when|if)\b
    |\b(?:{_NOT})\s(?:handle|cover|support|do)s?\b
    |(?:^|(?<=[,—–(])|(?<=\bbut)|(?<=\s-))\s?not\b(?!\s(?:only|just|limited|necessarily|even|sure)\b)
    |(?:^|(?<=[—–])|(?<=\bbut))\s{{0,8}}(?:(?:it\s)?does(?:\snot|n['’]t)|never|avoid\s(?:for|when|if))\b
    |^\s{{0,8}}(?:refuse|decline|ignore)\b(?:\s\w+){{0,3}}?\s(?:for|when|if)\b
    |\b(?:avoid\susing|skip\s(?:this\s|it\s)?(?:skill\s)?(?:for|when|if)|except|excluding|unless|unsuitable\sfor)\b
    |^\s{{0,8}}exclu(?:des?|sions?)\b|\b(?:skip|out\sof\sscope|(?:anti|non|negative)[-\s]triggers?)\s?:
    |(?:不要|不得|不应该?|不能|不可|不|請勿|请勿|切勿|勿|禁止|{_BIE}|避免)(?:用[于於来來在]|[适適][用合][于於]?|使用|[触觸][发發]|[调調]用|激活|[启啟]用)
    |(?:不要|请勿|{_BIE})(?:用|在|对|把|将)|不(?:负责|負責|处理|處理|支持|包括|包含|涉及|覆盖|做)
    |排除[：:]|而非|而不是""",
    re.IGNORECASE | re.VERBOSE,
)
# These follow what they exclude.
CLOSES_EXCLUSION = re.compile(
    rf"""\b(?:is|are)\s(?:out\sof\sscope|not\s(?:supported|covered|handled)|excluded|unsupported)\b
    |\b(?:{_NOT})\s{_USED}(?:\s(?:this|it))?(?:\sskill)?\W{{0,3}}$
    |(?:不要|不得|不应该?|不|請勿|请勿|勿|禁止|{_BIE}|无需|不必)(?:使?用|[适適][用合]|[触觸][发發]|[调調]用|激活|[启啟]用)
        (?:[本此该][ ]?(?:技能|skill)|它)?(?=[ ]?(?:[，,（(。；;.]|$))
    |除外""",
    re.IGNORECASE | re.VERBOSE,
)
# In "use when the tests do not run", the negation describes the user's trouble.
OPEN_CONDITION = re.compile(
    r"\b(?:when|whenever|if|why|that|which|who|whose|where)\b(?:(?!\bbut\b)[^,:(—–])*(?<!\band\s)(?<!-\s)$|(?:当|如果)[^，,：（但时则]*$",
    re.IGNORECASE,
)
# These exclude even inside a condition, as does a capital that starts a sentence after a forgotten full stop.
NEVER_A_CONDITION = re.compile(r"except|excluding|unless|not\s(?:for|when|if)\b|而|[A-Z]")
_OTHER_SKILL = r"(?!this\b|it\b|for\b|when\b|if\b)(?:the\s)?"
# These hand something to another skill.
REFERRAL = re.compile(
    rf"""^\s{{0,8}}(?:but\s)?(?:for|if|when|to)\b.{{1,200}}?\b
        (?:see|(?:use|prefer|try)(?=\s{_OTHER_SKILL}\S{{1,64}}(?:\sskill)?\W{{0,3}}$))\s(?!this\b|it\b)\S{{1,64}}
        (?:\s\S{{1,64}}){{0,2}}\W{{0,3}}$
    |\b(?:use|see|prefer)\s{_OTHER_SKILL}(?:\S{{1,64}}\s){{1,4}}instead\b(?!\sof)|\binstead,?\suse\b
    |^\s{{0,8}}(?:use|see|prefer)\s{_OTHER_SKILL}`?\w{{1,32}}-\S{{1,64}}\s(?:skill\s)?(?:for|when)\b
    |(?:改用|请使?用|請使?用|交给|转交|应使?用|请见|参见)[ ]?`?(?!skill)[a-z]|改用(?![本此该])""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
# These end an exclusion.
OPENS_USE = re.compile(
    r"""(?:^|(?<=[,，—–]))\s{0,8}(?:but\s|and\s)?(?:(?:only\s|also\s|do\s)?(?:use|trigger)s?\s?
        (?:this\s|it\s)?(?:skill\s)?(?:only\s)?(?:for\b|when|if\b|on\b|to\b|信号|[:：])|only\s(?:for|when)\b
        |[但而]?[只仅也]?[适適]?用[于於]|[只仅](?:负责|处理|做|在)|[触觸][发發])""",
    re.IGNORECASE | re.VERBOSE,
)
