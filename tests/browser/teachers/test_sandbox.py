"""What a submission cannot do. All that it is aimed at is the test's own host, on loopback."""

from classroom import HALF_SPEED, RIGHT, filled, write_zip

MARKUP = "<img src='{root}leak-markup' onerror='top.broken = 1'><script>top.broken = 1</script>"


def right_only_if(code):
    """A submission whose marks show that `code` ran to its end."""
    body = "".join(f"    {line}\n" for line in code.strip().split("\n"))
    return filled(HALF_SPEED, after=[f"import js\nif True:\n{body}    exec({RIGHT!r})"])


def refuses(script):
    """Python that goes on only if the browser refuses this JavaScript."""
    wrapped = f"try {{ {script}; 'allowed' }} catch (error) {{ error.name }}"
    return f"assert js.eval({wrapped!r}) in ('SecurityError', 'NetworkError', 'TypeError')\n"


def test_a_submission_reaches_no_network_storage_neighbour_or_page(
    teacher, root, requests, tmp_path
):
    leak = f"{root}leak"
    in_time = [
        f"fetch('{leak}-fetch', {{mode: 'no-cors', method: 'POST', body: 'x'}})",
        f"new WebSocket('{leak.replace('http', 'ws')}-socket')",
        f"new EventSource('{leak}-events')",
        f"import('{leak}-import')",
        f"new FontFace('a', 'url({leak}-font)').load()",
        f"new Worker(`data:text/javascript,fetch('{leak}-worker', {{mode: 'no-cors'}})`)",
    ]
    network = refuses(f"x = new XMLHttpRequest(); x.open('GET', '{leak}-xhr', false); x.send()")
    network += "".join(f"js.eval({f'try {{ {each} }} catch {{}}'!r})\n" for each in in_time)
    # Waiting lets the worker's event loop run, and so send whatever it can.
    network += "import time\ntime.sleep(2)"
    storage = "assert js.origin == 'null' and not hasattr(js, 'localStorage')\n"
    storage += refuses("indexedDB.open('marks')") + refuses("caches.keys()")
    neighbour = """
import os, gravitykit
assert not (hasattr(js, 'note') or hasattr(os, 'note'))
assert os.listdir() == [] and not any('teachers-' in name for name in os.listdir('/'))
assert not os.path.exists(gravitykit.__path__[0] + '/exercises/answers')
open('note', 'w').close(); js.note = os.note = 1
"""
    page = """
assert not any(hasattr(js, name) for name in ['document', 'parent', 'top', 'opener'])
js.postMessage('from a student')
js.BroadcastChannel.new('class').postMessage('from a student')
"""
    markup = MARKUP.format(root=root)
    files = {
        "network.ipynb": right_only_if(network),
        "storage.ipynb": right_only_if(storage),
        "page.ipynb": right_only_if(page),
        # More than there are sandboxes at once, so that some follow others in the same frame.
        **{f"neighbour {n}.ipynb": right_only_if(f"{neighbour}{n}") for n in range(5)},
        "<i>markup.ipynb": filled(f"{RIGHT}  # {markup}", name=markup, why=f"{markup} $x^2$"),
    }
    teacher.page.evaluate("""() => {
        window.heard = [];
        window.channel = new BroadcastChannel('class');
        window.onmessage = channel.onmessage = ({ data }) => heard.push(data);
    }""")
    teacher.drop(write_zip(tmp_path / "class.zip", files))
    scores = {file: row["score"] for file, row in teacher.grades(tmp_path).items()}
    assert scores == dict.fromkeys(files, "8")

    teacher.page.click("#tab-marking")
    assert markup in teacher.text("#answers") and markup in teacher.text("#code")
    assert teacher.page.locator("#answers math msup").count() == 1
    teacher.page.click("#tab-summary")
    teacher.page.frame_locator("#summary-page").locator(".answers a").click()
    assert markup in teacher.page.frame_locator("#row-page").locator("pre").first.inner_text()
    teacher.press("Escape")
    assert teacher.page.evaluate("[heard, window.broken]") == [[], None]

    teacher.page.evaluate(f"fetch('{root}control')")  # The host does hear what is sent to it.
    assert requests[-1] == "GET /year%2010/control"
    assert [each for each in requests if "leak" in each or not each.startswith("GET ")] == []


def test_filling_memory_or_disk_or_forging_a_result_costs_only_that_student(teacher, tmp_path):
    hog = "for n in range(99):\n    with open(f'{n}', 'wb') as file: file.write(bytes(10**8))"
    forger = """
import js
js.eval('''const parse = JSON.parse;
JSON.parse = (text) => text.includes("seconds") ? {name: "again", seconds: 0.01} : parse(text)''')
while True: pass
"""
    files = {"hog.ipynb": filled(before=[hog]), "forger.ipynb": filled(before=[forger])}
    files["greedy.ipynb"] = filled(before=["x = b'x' * 10**9"])
    teacher.drop(write_zip(tmp_path / "class.zip", files | {"honest.ipynb": filled()}))
    rows = teacher.grades(tmp_path)
    for file in ["hog.ipynb", "greedy.ipynb"]:
        assert [rows[file][each] for each in ("score", "status")] == ["8", "memory"]
    assert [rows["forger.ipynb"][each] for each in ("total", "status")] == ["", "not graded"]
    assert rows["honest.ipynb"]["total"] == "8"
