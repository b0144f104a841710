"""The address is the view: one action makes one history entry, and Back shows what was there."""

from tests import browsing
from tests.browsing import back, go_to, main_text, open_tab, pick, query, settle, visit


def entries(page):
    return page.evaluate("history.length")


def number(page, label):
    return page.get_by_role("spinbutton", name=label, exact=True)


def shown(page, label):
    return page.get_by_role("combobox", name=label, exact=True).first.input_value()


def enter(page, label, value):
    number(page, label).fill(str(value))
    page.keyboard.press("Enter")
    settle(page)


def view(page):
    """All that a visitor sees of a view."""
    fields = page.locator("input:not([type=file])").evaluate_all(
        "all => all.map(each => each.type === 'checkbox' ? each.checked : each.value)"
    )
    selected = page.locator("[data-selected]").all_inner_texts()
    return browsing.address_of(page), main_text(page), fields, selected


def test_each_action_is_one_entry_and_back_forward_reload_and_a_link_agree(page, browser, app_url):
    visit(page, f"{app_url}/?models=12")
    actions = [
        lambda: page.locator(".sentences [data-sentence='6']").click(),
        lambda: pick(page, "Combiner", "Median"),
        lambda: pick(page, "Unit", "sentences"),
        lambda: go_to(page, "Compare"),
        lambda: page.get_by_text("Rescale topics", exact=True).click(),
        lambda: pick(page, "Document", "rail-strike"),
        lambda: go_to(page, "Document"),
        lambda: open_tab(page, "Matrix and downloads"),
        lambda: pick(page, "W and H of", "Model 12"),
        lambda: page.get_by_role("link", name="Reset all").first.click(),
    ]
    views = [view(page)]
    first = entries(page)
    for count, action in enumerate(actions, 1):
        action()
        settle(page)
        assert entries(page) == first + count
        views.append(view(page))
    for expected in reversed(views[:-1]):
        back(page)
        assert view(page) == expected
    for expected in views[1:4]:
        page.go_forward()
        settle(page)
        assert view(page) == expected
    page.reload()
    settle(page)
    assert view(page) == views[3]
    assert entries(page) == first + len(actions)

    stranger = browsing.new_page(browser)
    visit(stranger, views[-2][0])
    assert view(stranger) == views[-2]
    stranger.context.close()


def test_back_from_words_gives_the_sentences_again(page, app_url):
    visit(page, f"{app_url}/?models=5")
    pick(page, "Unit", "sentences")
    pick(page, "Unit", "words")
    assert number(page, "Budget").input_value() == "100"
    back(page)
    assert (number(page, "Budget").input_value(), shown(page, "Unit")) == ("4", "sentences")


def test_back_from_ranks_gives_the_pasted_text_and_the_draft_outlives_tabs(page, app_url):
    typed = "Bees hum in the lime trees. Wasps sting in late summer. Bees make honey."
    visit(page, f"{app_url}/?models=5&doc=teaching")
    page.get_by_role("link", name="Use your own text").click()
    box = page.get_by_role("textbox", name="Text", exact=True)
    box.fill(typed)
    open_tab(page, "Summary")
    enter(page, "Models", 6)
    open_tab(page, "Add your own")
    assert box.input_value() == typed

    before = entries(page)
    page.get_by_role("button", name="Use this text").click()
    page.locator(".the-summary").wait_for()
    settle(page)
    assert entries(page) == before + 1
    # The teaching sample's budget and topics stay behind.
    assert [number(page, name).input_value() for name in ("Budget", "Topics")] == ["100", ""]
    go_to(page, "Ranks")
    back(page)
    assert "Wasps sting" in main_text(page) and not page.locator(".problem").count()


def test_back_from_ranks_gives_the_model_and_the_tab_of_factors(page, app_url):
    visit(page, f"{app_url}/factors")
    open_tab(page, "Two models")
    pick(page, "First model", "Model 100")
    expected = view(page)
    go_to(page, "Ranks")
    back(page)
    assert view(page) == expected
    assert shown(page, "First model") == "Model 100" and query(page)["model"] == "100"


def test_the_teaching_sample_leaves_the_visitors_settings_alone(page, app_url):
    visit(page, f"{app_url}/?models=5&topics=3")
    pick(page, "Document", "teaching")
    assert (number(page, "Budget").input_value(), shown(page, "Unit")) == ("2", "sentences")
    pick(page, "Document", "rail-strike")
    assert query(page) == {"models": "5", "topics": "3", "doc": "rail-strike"}
    assert number(page, "Budget").input_value() == "100"


def test_a_hidden_setting_is_named_and_can_be_reset(page, app_url):
    visit(page, f"{app_url}/?models=5")
    for label in ("More settings", "Stem terms", "More settings"):
        page.get_by_text(label, exact=True).click()
        settle(page)
    go_to(page, "Compare")
    assert query(page) == {"models": "5", "stem": "true"}
    page.get_by_role("link", name="Stem terms: on").click()
    settle(page)
    assert query(page) == {"models": "5"}


def test_a_typed_value_is_kept_by_whatever_is_clicked_next(page, app_url):
    visit(page, f"{app_url}/?models=5")
    number(page, "Budget").fill("61")
    page.locator(".sentences [data-sentence='2']").click()
    settle(page)
    assert query(page) == {"models": "5", "words": "61", "sentence": "3"}
    number(page, "Budget").fill("62")
    open_tab(page, "Add your own")
    number(page, "Models").fill("7")
    go_to(page, "Ranks")
    expected = {"models": "7", "words": "62", "sentence": "3", "document_view": "Add your own"}
    assert query(page) == expected
