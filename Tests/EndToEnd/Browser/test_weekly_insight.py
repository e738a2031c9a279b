"""Browser tests of the weekly insight, its draft plan, and language model setup."""

import re
from datetime import date

from playwright.sync_api import expect

from harness.browser import assert_accessible
from harness.history import generate_history
from harness.mock_service import MockResponse
from harness.screens import go_back
from harness.server import wait_until
from harness.weeks import NOTE, make_chat_response, make_two_week_backup

BUILT_IN_TEXT = "You kept your plan on 6 of 7 days, up from 5 the week before."


def click_button(page, name):
    page.get_by_role("button", name=name).first.click()


def get_visible_text(page, content):
    return page.get_by_text(content).filter(visible=True).first


def test_insight_opens_draft_plan_from_home(off, page):
    off.load(make_two_week_backup())
    page.goto(off.serve().url)
    click_button(page, "Your weekly insight is ready")
    expect(get_visible_text(page, BUILT_IN_TEXT)).to_be_visible()
    expect(get_visible_text(page, "Worded by Off")).to_be_visible()
    assert_accessible(page)

    click_button(page, "Open as a draft plan")
    assert len(off.export()["plans"]) == 1
    expect(get_visible_text(page, "Before: ")).to_be_visible()
    click_button(page, "Save the rule")
    expect(get_visible_text(page, "Your plan has this already")).to_be_visible()
    assert off.json("status")["plan"]["boundary"]["windows"] == [{"start": "19:00", "end": "20:45"}]
    go_back(page)
    expect(page.get_by_role("button", name="Last week\N{RIGHT SINGLE QUOTATION MARK}s insight")).to_be_visible()


def test_home_shows_missing_check_in_count_and_lists_earlier_insights(off, page):
    off.load(make_two_week_backup("yynnyyy y.y...."))
    page.goto(off.serve().url)
    expect(get_visible_text(page, "Last week had 2.")).to_be_visible()
    click_button(page, "Progress")
    click_button(page, "Weekly insights")
    expect(get_visible_text(page, "More kept than not")).to_be_visible()
    assert_accessible(page)
    click_button(page, "More kept than not")
    expect(get_visible_text(page, "Wednesday and Thursday were the hardest days")).to_be_visible()


def test_model_setup_requires_consent_and_escapes_response(off, page, mock_service):
    off.load(make_two_week_backup())
    server = off.serve()
    page.goto(server.url)
    click_button(page, "Settings")
    click_button(page, "Who writes your insights")
    click_button(page, "A local model")
    page.get_by_label("Address").fill(mock_service.url)
    page.get_by_label("API key").fill("hunter-key")
    click_button(page, "Save")
    expect(get_visible_text(page, "with no spaces")).to_be_visible()
    page.get_by_role("textbox", name="Model").fill("tiny")
    click_button(page, "Save")
    mock_service.queue(MockResponse({"data": [{"id": "tiny"}]}))
    click_button(page, "Test the connection")
    expect(get_visible_text(page, "The model is ready.")).to_be_visible()
    expect(page.get_by_label("API key")).to_have_value("")
    assert mock_service.requests[0].headers["Authorization"] == "Bearer hunter-key"
    assert (
        "hunter-key"
        not in page.content() + page.evaluate("JSON.stringify([sessionStorage, localStorage])") + server.output
    )
    assert_accessible(page)

    click_button(page, "See what would be sent")
    expect(get_visible_text(page, "Plan kept: 6 of 7")).not_to_contain_text("Private")
    page.get_by_role("switch", name="Include my notes").click()
    expect(get_visible_text(page, "Plan kept: 6 of 7")).to_contain_text(NOTE)
    displayed = get_visible_text(page, "Plan kept: 6 of 7").text_content()
    assert_accessible(page)
    click_button(page, "Agree and use the model")
    expect(get_visible_text(page, "with your notes")).to_be_visible()

    markup = "<script>document.title='x'</script><b>Well</b> **done**."
    mock_service.queue(make_chat_response(markup))
    click_button(page, "Home")
    click_button(page, "Your weekly insight is ready")
    expect(get_visible_text(page, markup)).to_be_visible()
    expect(get_visible_text(page, "Worded by tiny")).to_be_visible()
    assert mock_service.requests[1].json()["messages"][1]["content"] == displayed


def test_slow_model_request_is_nonblocking_and_cancellable(off, page, mock_service):
    off.load(make_two_week_backup())
    off.run("ai", "set", "--provider", "local", "--model", "tiny", "--address", mock_service.url)
    off.run("ai", "allow")
    mock_service.queue(make_chat_response("Too late.", delay=600), make_chat_response("You kept 99 days."))
    page.goto(off.serve().url)
    click_button(page, "Your weekly insight is ready")
    wait_until(lambda: mock_service.requests)
    click_button(page, "Progress")
    click_button(page, "Last week: a steady week")
    expect(get_visible_text(page, "Asking tiny")).to_be_visible()
    expect(get_visible_text(page, BUILT_IN_TEXT)).to_be_visible()
    click_button(page, "Cancel")
    expect(get_visible_text(page, "The request was cancelled.")).to_be_visible()
    click_button(page, "Ask again")
    expect(get_visible_text(page, "not among the facts: “99”")).to_be_visible()
    expect(get_visible_text(page, BUILT_IN_TEXT)).to_be_visible()
    assert len(mock_service.requests) == 2


def test_disabled_ai_flag_hides_model_settings_and_keeps_insight(off, page):
    off.load(make_two_week_backup())
    (off.data / "config.json").write_text('{"ai": false}')
    page.goto(off.serve().url)
    click_button(page, "Your weekly insight is ready")
    expect(get_visible_text(page, BUILT_IN_TEXT)).to_be_visible()
    click_button(page, "Settings")
    expect(page.get_by_role("button", name="About")).to_be_visible()
    expect(page.get_by_text("Who writes your insights")).to_have_count(0)


def test_demo_simulates_model_without_requests(off, page, mock_service):
    page.goto(off.serve(command="demo").url)
    for name in ["Settings", "Who writes your insights", "A local model"]:
        click_button(page, name)
    page.get_by_label("Address").fill(mock_service.url)
    page.get_by_role("textbox", name="Model").fill("tiny")
    for name in ["Save", "See what would be sent", "Agree and use the model", "Home", "Your weekly insight is ready"]:
        click_button(page, name)
    expect(get_visible_text(page, "Worded by the demo")).to_be_visible()
    assert mock_service.requests == []


def test_insight_list_pages_to_previous_year(off, page):
    off.load(generate_history(400, date(2026, 3, 18)))
    page.goto(f"{off.serve().url.rstrip('/')}/progress")
    click_button(page, "Weekly insights")
    weeks = page.get_by_role("button", name=re.compile(r"\d–\d| – \d"))
    for displayed in [12, 24, 36]:
        expect(weeks).to_have_count(displayed)
        click_button(page, "Show earlier weeks")
    expect(weeks).to_have_count(48)
    weeks.last.click()
    expect(get_visible_text(page, "Worded by Off")).to_be_visible()


def test_cloud_model_host_is_displayed_with_its_address(off, page, mock_service):
    off.load(make_two_week_backup())
    off.run("ai", "set", "--provider", "local", "--model", "gpt-oss:120b-cloud", "--address", mock_service.url)
    recipient = f"ollama.com (by way of 127.0.0.1:{mock_service.port})"
    page.goto(off.serve().url)
    click_button(page, "Settings")
    click_button(page, "Who writes your insights")
    expect(get_visible_text(page, "This model runs at ollama.com")).to_be_visible()
    click_button(page, "See what would be sent")
    expect(get_visible_text(page, f"this goes to {recipient}")).to_be_visible()
    click_button(page, "Agree and use the model")
    expect(get_visible_text(page, f"facts go to {recipient}")).to_be_visible()
    go_back(page)
    click_button(page, "Privacy")
    expect(get_visible_text(page, recipient)).to_be_visible()


def test_consent_screen_names_remote_host_of_renamed_model(off, page, mock_service):
    off.load(make_two_week_backup())
    off.run("ai", "set", "--provider", "local", "--model", "other", "--address", mock_service.url)
    mock_service.tags_response = MockResponse(
        {"models": [{"name": "tiny:latest", "remote_host": "https://ollama.com:443"}]}
    )
    page.goto(off.serve().url)
    click_button(page, "Settings")
    click_button(page, "Who writes your insights")
    page.get_by_role("textbox", name="Model").fill("tiny")
    click_button(page, "Save")
    expect(page.get_by_text("This model runs at ollama.com")).to_be_visible()
    click_button(page, "See what would be sent")
    expect(page.get_by_text(f"this goes to ollama.com (by way of 127.0.0.1:{mock_service.port})")).to_be_visible()
