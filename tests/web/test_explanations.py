"""Explanations on the page that analyses text."""

ASKED = {"text": "Francamente, não sei quem ganhou ontem.", "explain": "on"}
STORED = "Francamente, não sei <b>onde</b> fica aquela tal loja secreta."


def test_the_page_explains_in_both_languages(visitor):
    english = visitor.get("/annotate", params=ASKED).text
    assert "Runner-up" in english and "a comma just after it" in english
    portuguese = visitor.get("/annotate", params=ASKED | {"lang": "pt"}).text
    assert "uma vírgula logo depois" in portuguese and "escrita por um modelo" in portuguese
    assert "Segunda hipótese" not in visitor.get("/annotate", params={"text": ASKED["text"]}).text
    assert "runner_up_probability" in visitor.get("/annotate.csv", params=ASKED).text


def test_a_stored_sentence_is_shown_only_to_those_who_may_see_its_label(lexicon, serve, write):
    lexicon.add_corpus("ours", write("ours.txt", STORED))
    lexicon.sample("francamente", name="pilot", size=1)
    lexicon.import_instances(write("a.tsv", f"text\tlemma\tlabel\n{STORED}\tfrancamente\tPS"))
    site = serve(lexicon, blind=["bia"])
    asked = ASKED | {"text": "Francamente, não sei <b>onde</b> mora hoje o nosso velho amigo Rui."}

    def page(*person):
        response = site.client(*person).get("/annotate", params=asked)
        assert "Nearest labelled sentences" in response.text
        return response.text

    assert "&lt;b&gt;onde&lt;/b&gt; fica aquela tal loja secreta" in page("ana")
    assert "secreta" not in page("bia") and "secreta" not in page()
    assert site.client("bia").get("/annotate", params=ASKED | {"text": STORED}).status_code == 403
