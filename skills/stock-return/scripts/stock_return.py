#!/usr/bin/env python3
"""Print the profit or loss and the return on a stock trade."""

from __future__ import annotations

import argparse
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import NoReturn

DAYS_IN_YEAR = 365


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # An agent acts on one sentence more reliably than on a page of usage.
        self.exit(2, f"Bad arguments: {message}.\n")


def amount(text: str) -> Decimal:
    # Decimal alone would accept NaN and Infinity. Commas are refused because 1,250 differs by country.
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text.strip()):
        raise argparse.ArgumentTypeError("pass a plain number such as 1250.50, with no sign, comma or words")
    return Decimal(text)


def positive(text: str) -> Decimal:
    value = amount(text)
    if not value:
        raise argparse.ArgumentTypeError("pass a number above zero")
    return value


def describe(cost: Decimal, proceeds: Decimal, days: Decimal | None) -> str:
    profit = proceeds - cost
    lines = [
        f"Cost: {cost:,.2f}",
        f"Proceeds: {proceeds:,.2f}",
        f"{'Loss' if profit < 0 else 'Profit'}: {abs(profit):,.2f}",
        f"Return: {profit / cost:+,.2%}",
    ]
    if days and days < DAYS_IN_YEAR:
        # Compounding a lucky week over a year gives a figure that only misleads.
        lines.append("Per year: not given for a holding of less than a year")
    elif days:
        lines.append(f"Per year: {(proceeds / cost) ** (DAYS_IN_YEAR / days) - 1:+,.2%}")
    return "\n".join(lines)


def main() -> None:
    parser = Parser(description=__doc__)
    parser.add_argument("--buy", required=True, type=positive, help="the price paid per share")
    parser.add_argument("--sell", required=True, type=amount, help="the price received per share")
    parser.add_argument("--shares", required=True, type=positive, help="the number of shares; fractions are fine")
    parser.add_argument("--fees", type=amount, default="0", help="all fees, for buying and selling together")
    parser.add_argument("--dividends", type=amount, default="0", help="all dividends, for the whole holding")
    parser.add_argument("--days", type=positive, help="days held, for the compound return per year")
    args = parser.parse_args()

    with localcontext() as context:
        # People expect half a cent to round up; Decimal's default rounds it to even.
        context.rounding = ROUND_HALF_UP
        print(describe(args.buy * args.shares + args.fees, args.sell * args.shares + args.dividends, args.days))


if __name__ == "__main__":
    main()
