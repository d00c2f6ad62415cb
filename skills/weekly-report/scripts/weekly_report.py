#!/usr/bin/env python3
"""把工作事项排成 Markdown 周报。多个事项用分号或换行隔开。"""

from __future__ import annotations

import argparse
import re
import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import NoReturn

# 从脚本自己的位置找模板，因为智能体可能在任何文件夹里运行它。
TEMPLATE = Path(__file__).resolve().parent.parent / "assets" / "template.md"
SECTIONS = {"done": "本周完成", "doing": "进行中", "risks": "问题与风险", "plan": "下周计划"}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # 比起整页用法说明，一句话更便于智能体照着改。
        self.exit(2, f"参数有误：{message}。\n")


def split_items(text: str) -> list[str]:
    # 粘贴来的列表自带符号或序号；“3.5 版”“-5%”里的不算。
    items = (re.sub(r"^([-*•]\s+|\d+\.\s+|\d+、(?!\d))", "", part.strip()) for part in re.split(r"[;；\n]", text))
    return [item for item in items if item]


def week_of(text: str) -> str:
    try:
        day = datetime.strptime(text.strip(), "%Y-%m-%d").date()
        monday = day - timedelta(days=day.weekday())
        return f"（{monday} 至 {monday + timedelta(days=6)}）"
    except (ValueError, OverflowError):
        raise argparse.ArgumentTypeError("请传入真实存在的日期，写法如 2026-03-04") from None


def bullets(items: list[str]) -> str:
    # 用户没说不等于没有，所以不写“无”。
    return "\n".join(f"- {item}" for item in dict.fromkeys(items)) or "未提供"


def main() -> None:
    # Windows 上管道默认使用本地代码页，未必能输出中文。
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")
    parser = Parser(description=__doc__)
    for name, heading in SECTIONS.items():
        parser.add_argument(f"--{name}", type=split_items, action="extend", default=[], help=heading)
    parser.add_argument("--date", type=week_of, help="那一周里的任意一天；不传则标题不写日期")
    args = parser.parse_args()
    if not args.done and not args.doing:
        parser.error("请用 --done 或 --doing 传入至少一项本周的工作")

    sections = {name: bullets(getattr(args, name)) for name in SECTIONS}
    try:
        report = TEMPLATE.read_text(encoding="utf-8").format(period=args.date or "", **sections)
    except OSError:
        sys.exit("读不到模板 assets/template.md，请确认技能文件夹是完整的。")
    except (LookupError, ValueError):
        sys.exit(f"模板 assets/template.md 须为 UTF-8 文本，花括号里只能写 period、{'、'.join(SECTIONS)}。")
    print(report, end="")


if __name__ == "__main__":
    main()
