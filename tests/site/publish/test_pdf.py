from pypdf import PdfReader

from tests.books import CHAPTER

LOGO = '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">LOGO</text></svg>'
WIDE = "| column " * 30 + "| last |\n" + "|---" * 31 + "|\n"


def test_the_pdf_has_a_cover_contents_bookmarks_and_solutions_at_the_back(book, chromium):
    book.write("en/one.md", CHAPTER + "\n![a](a%20b.svg)\n\n" + WIDE)
    book.write("en/a b.svg", LOGO.replace("LOGO", "PICTURE"))
    book.write("logo.svg", LOGO)
    book.write("en/two.md", "# Two\n\n@exercise b hard\nAsk.\n@solution\nAn okapi.\n@end\n")
    book.configure(
        {"site_author": "A <Teacher>", "theme": {"logo": "logo.svg"}}, chapters=["one", "two"]
    )
    for flags in [], ["--no-solutions"]:
        book.command("pdf", *flags, check=True)

    for name, solved in ("bayesbook-en.pdf", True), ("bayesbook-en-no-solutions.pdf", False):
        pdf = PdfReader(book.folder / "pdf" / name)
        pages = [" ".join(page.extract_text().split()) for page in pdf.pages]
        marks = {m.title: pdf.get_destination_page_number(m) for m in pdf.outline if "/Page" in m}
        assert marks == {"1. One": 2, "2. Two": 3} | ({"Solutions": 4} if solved else {})
        assert "A <Teacher>" in pages[0] and "LOGO" in pages[0]
        assert "2. Two 4" in pages[1]
        assert "PICTURE" in pages[2] and "last" in pages[2]
        assert "Ask." in pages[3] and pages[3].startswith("4")
        assert ["okapi" in page for page in pages] == [False] * 4 + [True] * solved
