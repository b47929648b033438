"""A statement in Markdown as the LaTeX that a package needs."""

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_ESCAPES = str.maketrans(
    {symbol: f"\\{symbol}" for symbol in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "-": "-{}"}
)
_FORMS = {
    "heading": "\\section*{%s}\n\n",
    "paragraph": "%s\n\n",
    "strong": "\\textbf{%s}",
    "em": "\\emph{%s}",
    "bullet_list": "\\begin{itemize}\n%s\\end{itemize}\n\n",
    "ordered_list": "\\begin{enumerate}\n%s\\end{enumerate}\n\n",
    "list_item": "\\item %s",
    "blockquote": "\\begin{quote}\n%s\\end{quote}\n\n",
}


def title_and_latex(markdown: str, name: str) -> tuple[str, str]:
    """The first heading, or else the hole's name; and the statement. A link keeps only its text."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    blocks = SyntaxTreeNode(parser.parse(markdown)).children
    if blocks and blocks[0].tag == "h1":
        heading, *blocks = blocks
        name = "".join(node.content for node in heading.walk() if not node.children).strip() or name
    body = "".join(map(_latex, blocks))
    return name, f"\\problemname{{{name.translate(_ESCAPES)}}}\n\n{body.rstrip()}\n"


def _latex(node: SyntaxTreeNode) -> str:
    inner = list(map(_latex, node.children))
    match node.type:
        case "text":
            return node.content.translate(_ESCAPES)
        case "code_inline":
            return f"\\texttt{{{node.content.translate(_ESCAPES)}}}"
        case "softbreak" | "hardbreak":
            return "\n"
        case "fence" | "code_block":
            text = node.content.replace("\\end{", "\\end {")  # so that no text ends the block
            return f"\\begin{{verbatim}}\n{text.rstrip()}\n\\end{{verbatim}}\n\n"
        case "table":
            columns = "l" * len(node.children[0].children[0].children)
            rows = "\\hline\n".join(inner)
            return f"\\begin{{tabular}}{{{columns}}}\n{rows}\\end{{tabular}}\n\n"
        case "tr":
            return "{}" + " & ".join(inner) + " \\\\\n"
    return _FORMS.get(node.type, "%s") % "".join(inner)
