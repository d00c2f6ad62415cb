import shutil

import pytest

SCRIPT = "weekly-report/scripts/weekly_report.py"


def test_a_report_has_no_date_unless_given_one(run_script):
    output = run_script(
        SCRIPT, "--done", "上线导出功能；修复登录超时", "--risks", "缺测试机", "--plan", "压测"
    ).output()
    assert output.split("\n\n") == [
        "# 周报",
        "## 本周完成",
        "- 上线导出功能\n- 修复登录超时",
        "## 进行中",
        "未提供",
        "## 问题与风险",
        "- 缺测试机",
        "## 下周计划",
        "- 压测\n",
    ]


@pytest.mark.parametrize("day", ["2025-12-29", "2026-1-1", "2026-01-04"])
def test_any_day_names_its_week(run_script, day):
    output = run_script(SCRIPT, "--doing", "迁移", "--date", day).output()
    assert output.startswith("# 周报（2025-12-29 至 2026-01-04）\n")


def test_pasted_lists_lose_their_markers_and_repeats(run_script):
    output = run_script(SCRIPT, "--done", "1. 联调\r\n2、评审;- 联调；；", "--done", "发布").output()
    assert "\n\n- 联调\n- 评审\n- 发布\n\n" in output


def test_figures_and_braces_are_kept(run_script):
    output = run_script(SCRIPT, "--done", "3.5 版发布；-5% 的偏差已修正；3、4 号机巡检；支持 {plan}").output()
    assert "- 3.5 版发布\n- -5% 的偏差已修正\n- 3、4 号机巡检\n- 支持 {plan}\n" in output


@pytest.mark.parametrize("arguments", [[], ["--done", " ； "], ["--plan", "压测"]])
def test_some_work_is_required(run_script, arguments):
    assert "至少一项" in run_script(SCRIPT, *arguments).complaint()


@pytest.mark.parametrize("day", ["上周", "2026-02-30", "9999-12-31"])
def test_a_bad_date(run_script, day):
    assert "真实存在的日期" in run_script(SCRIPT, "--done", "联调", "--date", day).complaint()


def test_a_broken_or_missing_template(run_script, samples, tmp_path):
    template = shutil.copytree(samples / "weekly-report", tmp_path / "weekly-report") / "assets" / "template.md"
    template.write_text("{author}", encoding="utf-8")
    assert "花括号里只能写" in run_script(tmp_path / SCRIPT, "--done", "联调").complaint()
    template.unlink()
    assert "读不到模板" in run_script(tmp_path / SCRIPT, "--done", "联调").complaint()
