import pytest

SCRIPT = "stock-return/scripts/stock_return.py"
TRADE = ["--buy", "40", "--sell", "52", "--shares", "100"]


def test_a_plain_trade(run_script):
    output = run_script(SCRIPT, *TRADE).output()
    assert output == "Cost: 4,000.00\nProceeds: 5,200.00\nProfit: 1,200.00\nReturn: +30.00%\n"


@pytest.mark.parametrize(
    ("changes", "ending"),
    [
        ("--sell 30", "Loss: 1,000.00\nReturn: -25.00%"),
        ("--sell 40", "Profit: 0.00\nReturn: +0.00%"),
        ("--shares .5", "Profit: 6.00\nReturn: +30.00%"),
        ("--fees 10 --dividends 50", "Cost: 4,010.00\nProceeds: 5,250.00\nProfit: 1,240.00\nReturn: +30.92%"),
        # Both floats and rounding to even would give 0.00.
        ("--buy 1 --sell 1.005 --shares 1", "Profit: 0.01\nReturn: +0.50%"),
        ("--sell 48.40 --days 730", "Return: +21.00%\nPer year: +10.00%"),
        ("--days 365", "Per year: +30.00%"),
        ("--days 364", "Per year: not given for a holding of less than a year"),
        ("--sell 0 --days 730", "Loss: 4,000.00\nReturn: -100.00%\nPer year: -100.00%"),
    ],
)
def test_figures(run_script, changes, ending):
    assert run_script(SCRIPT, *TRADE, *changes.split()).output().endswith(f"{ending}\n")


@pytest.mark.parametrize("value", ["", "-5", "1,250", "$40", "NaN", "1e9", "I bought at 40", "四十"])
def test_only_plain_numbers_are_taken(run_script, value):
    assert "--buy: pass a plain number" in run_script(SCRIPT, *TRADE, "--buy", value).complaint()


@pytest.mark.parametrize("option", ["--buy", "--shares", "--days"])
def test_zero_is_refused_where_it_would_divide(run_script, option):
    assert f"{option}: pass a number above zero" in run_script(SCRIPT, *TRADE, option, "0").complaint()


def test_missing_values_are_named(run_script):
    assert "--sell, --shares" in run_script(SCRIPT, "--buy", "40").complaint()
