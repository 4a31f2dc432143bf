"""Write short sentences with their trees as CoNLL-U."""


def conllu_of(words):
    """`words` are parted by spaces, each as `form/lemma/upos/head/relation`."""
    rows = (word.split("/") for word in words.split())
    lines = [
        f"{number}\t{form}\t{lemma}\t{upos}\t_\t_\t{head}\t{relation}\t_\t_\n"
        for number, (form, lemma, upos, head, relation) in enumerate(rows, start=1)
    ]
    return "".join(lines) + "\n"
