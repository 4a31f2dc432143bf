"""The pages of lines, counts and candidates."""

import re


def test_a_users_task_has_its_pages_before_a_model(own_task, write, serve):
    text = "Aqui se vende pão. Irei se chover. Ele se lavou."
    own_task.add_corpus("mine", write("a.txt", text), task="se")
    owner = serve(own_task).client("ana")
    for path, shown in (
        ("/concordance?", "unlabelled"),
        ("/stats?", "unlabelled"),
        ("/collocates?word=se&at_least=1&", "no model"),
        ("/candidates?", "unlabelled"),
    ):
        page = owner.get(f"{path}task=se")
        assert page.status_code == 200
        assert shown in page.text
        assert 'name="kind"' not in page.text
    assert "unlabelled" in owner.get("/stats.svg?task=se").text


def test_pages_read_the_options_of_their_commands(owner):
    assert len(owner.get("/concordance.json?word=lentamente&top=3").json()) == 3
    assert len(owner.get("/stats.json?per=lemma&top=1").json()) == 2
    assert len(owner.get("/collocates.json?word=lentamente&top=1").json()) == 1
    (row,) = owner.get("/candidates.json?top=1&examples=1&class=MV").json()
    assert (len(row["examples"]), row["selection"]) == (1, "label=MV")


def test_a_page_charts_what_its_download_draws(owner):
    query = "?per=lemma&sort=keyness&top=2"
    headings = re.findall(r"<h3.*?(\w+mente)</", owner.get(f"/stats{query}").text)
    assert set(headings) == set(re.findall(r">(\w+mente)<", owner.get(f"/stats.svg{query}").text))
    assert len(headings) == 2


def test_counts_name_their_selection(owner):
    page = owner.get("/stats?word=lentamente&per=total&where.genre=fiction").text
    assert "lentamente; genre=fiction" in page
    assert "All targets" not in page
