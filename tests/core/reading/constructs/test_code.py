import pytest

CASES = {
    "text beside lines": (
        "<div class=fragment><div class=line>a</div>b\n c</div>",
        "```\na\nb\n c\n```",
    ),
    "rouge": (
        '<div class="language-ruby highlighter-rouge"><pre><code><table class=rouge-table><tr>'
        '<td class="rouge-gutter gl"><pre class=lineno>1\n2\n</pre></td><td class=rouge-code>'
        "<pre>a\n  b\n</pre></td></tr></table></code></pre></div>",
        "```ruby\na\n  b\n```",
    ),
    "chroma table": (
        "<div class=highlight><table class=lntable><tr><td class=lntd><pre><code>"
        "<span class=lnt>1\n</span><span class=lnt>2\n</span></code></pre></td>\n"
        "<td class=lntd><pre><code class=language-go><span class=line>a\n</span>"
        "<span class=line>\tb\n</span></code></pre></td></tr></table></div>",
        "```go\na\n\tb\n```",
    ),
    "hexo": (
        '<figure class="highlight js"><table><tr><td class=gutter><pre><span class=line>1'
        "</span><br></pre></td><td class=code><pre><span class=line>a</span><br>"
        "<span class=line></span><br><span class=line>  b</span><br></pre></td></tr></table>"
        "</figure>",
        "```js\na\n\n  b\n```",
    ),
    "docusaurus": (
        '<pre class="prism-code language-py"><code><span class=token-line><span>a</span><br>'
        "</span><span class=token-line><span>\n</span><br></span><span class=token-line>b<br>"
        "</span></code></pre>",
        "```py\na\n\nb\n```",
    ),
    "prism": (
        '<div class=code-toolbar><pre class="line-numbers language-css"><code>a\nb'
        "<span aria-hidden=true class=line-numbers-rows></span></code></pre><div class=toolbar>"
        "<span>CSS</span></div></div>",
        "```css\na\nb\n```",
    ),
    "doxygen": (
        "<div class=fragment><div class=line><a id=l1></a><span class=lineno> 1</span>a</div>\n"
        "<div class=line>  b</div>\n<div class=ttc>tip</div></div>",
        "```\na\n  b\n```",
    ),
    "fragment of prose": ("<div class=fragment><p>a</p></div>", "a"),
    "lines with no newline": (
        "<pre><span class=line>a</span><span class=line></span><span class=line>b</span></pre>",
        "```\na\n\nb\n```",
    ),
    "div lines": ("<pre><div>a</div><div> b</div></pre>", "```\na\n b\n```"),
    "list lines": (
        '<pre class="prettyprint lang-c"><ol><li>a</li><li></li><li>b</li></ol></pre>',
        "```c\na\n\nb\n```",
    ),
    "second pre": ("<div><pre>1\n2</pre><pre>a\nb</pre></div>", "```\na\nb\n```"),
    "output that counts": ("<pre>1\n2</pre><pre>a</pre>", "```\n1\n2\n```\n\n```\na\n```"),
    "unnamed number cell": (
        "<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>",
        "```\na\nb\n```",
    ),
    "number as code": ("<pre><table><tr><td>1<td>42</table></pre>", "```\n42\n```"),
    "prompt": ('<pre><span style="user-select:none">$ </span>ls</pre>', "```\n$ ls\n```"),
    "code with breaks": ("<div><code>a<br>b</code></div>", "```\na\nb\n```"),
    "human language": ("<div class=lang-en><pre>a</pre></div>", "```\na\n```"),
    "language ends with its wrapper": (
        "<div class=highlight-c><pre>a</pre></div><pre>b</pre>",
        "```c\na\n```\n\n```\nb\n```",
    ),
    "brush": ('<pre class="brush: php; gutter: true">a</pre>', "```php\na\n```"),
    "pandoc": (
        '<pre class="sourceCode haskell"><code><span id=c1><a href=#c1></a>a</span></code></pre>',
        "```haskell\na\n```",
    ),
    "tokens named like tools": (
        "<div class=highlight><pre><span class=lang>en</span> = <span class=copy>copy</span>"
        "(<span class=boring>x</span>)</pre></div>",
        "```\nen = copy(x)\n```",
    ),
    "tools named like tokens": (
        "<pre><span class=lang>c</span><code>a</code><span class=copy>Copy</span></pre>",
        "```\na\n```",
    ),
    "code with the class of a tool": ("<pre><code class=copy>ls</code></pre>", "```\nls\n```"),
    "prose in what is no wrapper": (
        "<div class=highlight><p class=copy>Save 20%</p><p>a</div>",
        "Save 20%\n\na",
    ),
    "mdbook's hidden lines": (
        "<pre><code class=language-rust><span class=boring>fn main() {\n</span>a</code></pre>",
        "```rust\na\n```",
    ),
    "numbers after the code": (
        "<pre><code>a\nb</code><ul class=pre-numbering><li>1<li>2</ul></pre>",
        "```\na\nb\n```",
    ),
    "pasted from an editor": (
        "<div style='font-family:Menlo,monospace;white-space:pre'><div>a:</div><br><div>  "
        "b</div></div>",
        "```\na:\n\n  b\n```",
    ),
    "evernote": (
        "<div style='-en-codeblock:true'><div>a</div><div><br></div><div>&nbsp;b</div></div>",
        "```\na\n\n b\n```",
    ),
    "a fixed-width font alone": ("<div style='font-family:monospace'>a</div>", "a"),
    "listing of latexml": (
        "<div class='ltx_listing ltx_lst_language_C'><div class=ltx_listing_data><a href=x>"
        "⬇</a></div><div class=ltx_listingline><span class=ltx_tag_listingline>1</span>a\n"
        "</div></div>",
        "```c\na\n```",
    ),
    "evernote's language": (
        '<div style="--en-codeblock:true;--en-syntaxLanguage:SQL"><div>a</div></div>',
        "```sql\na\n```",
    ),
    "evernote's element": (
        "<en-codeblock><div>a</div><div>  b</div></en-codeblock>",
        "```\na\n  b\n```",
    ),
    "quill's language": (
        "<div class=ql-code-block-container><div class=ql-code-block data-language=c>a</div></div>",
        "```c\na\n```",
    ),
    "an editor's own font": (
        '<div style="font-family:Fira Code;white-space:pre"><div>a</div></div>',
        "```\na\n```",
    ),
    "javadoc's source": (
        "<pre><span class=sourceLineNo>001</span>int a;</pre>",
        "```\nint a;\n```",
    ),
}


@pytest.mark.parametrize(("html", "markdown"), CASES.values(), ids=CASES)
def test_markup(read, html, markdown):
    assert read(html) == markdown
