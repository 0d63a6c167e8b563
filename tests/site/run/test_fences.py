"""An author's own `exec` fences."""

from tests.books import CHAPTER, texts

FENCES = """
```python exec="on" session="s"
import os
word = os.environ["WORD"]
print("## Made", "$x$", sep=" by ")
```

!!! note

    ```python exec="on" session="s" source="above" result="text"
    print(word)
    ```
"""


def test_fences_run_on_every_build_with_markdown_execs_options(book):
    book.write("en/one.md", CHAPTER + FENCES)
    for word in "first", "second":
        page = book.build(WORD=word).page()
        assert texts(page, ".admonition code") == ["print(word)", word]
    assert texts(page, ".outline a") == ["Adding", "Made by x"]
    assert page.select("h2 math")


def test_another_language_runs_if_the_course_lists_it(book):
    book.write("en/one.md", CHAPTER + '\n```sh exec="on"\necho from a shell\n```\n')
    assert "one.md:9: a 'sh' fence is not run unless" in book.failure()
    book.configure({"plugins": [{"markdown-exec": {"languages": ["sh"], "ansi": "off"}}]})
    assert "<p>from a shell</p>" in book.build().html()
