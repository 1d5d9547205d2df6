"""Show, from its system calls, that LSA Desk uses no network and changes nothing in the user's folder.

usage: python tests/benchmarks/privacy.py [MODEL_FOLDER]

Runs the installed product under strace with an empty environment, so that no variable, such as CI's, quietens a
library. With a model's folder, everything runs again with the optional model on. Two controls come first: a program
that connects to a port of this script's and one that writes in the folder must both be caught.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LSADESK = Path(sysconfig.get_path("scripts"), "lsadesk")
TRACED = "%network,%file,ftruncate,fchmod,fchown,fallocate,fsetxattr,fremovexattr,io_uring_setup"
LOOKING = re.compile(
    r"(l?stat|statx|newfstatat|statfs|f?access(at2?)?|readlink(at)?|l?(get|list)xattr|inotify_add_watch|chdir|getcwd|execve)\("
)
WRITING = re.compile(r"O_(WRONLY|RDWR|CREAT|TRUNC|APPEND|TMPFILE)")
# A name can also be looked up through a local service, and io_uring would hide calls from the trace.
NETWORK = re.compile(r"socket\(AF_(?!UNIX)|connect\(.*(AF_INET|systemd/resolve|avahi)|io_uring_setup")
LINKING_PAGE = """<title>Remote page</title><link rel=stylesheet href="http://127.0.0.1:{port}/style.css">
<p>A zeppelin drifted by.</p><img src="http://127.0.0.1:{port}/pixel.png">"""


def faults(calls, folder):
    """The calls that reach for a network, and those that could change something in the folder."""
    network = [call for call in calls if NETWORK.match(call)]
    touching = [call for call in calls if str(folder) in call and not LOOKING.match(call)]
    changing = [call for call in touching if not call.startswith(("open", "send", "recv")) or WRITING.search(call)]
    return network, changing


def traced(command, folder, home):
    """Every call of the command and its descendants. It starts outside the checkout, with only HOME and PATH."""
    with tempfile.TemporaryDirectory() as logs:
        trace = ["strace", "-ff", "-y", "-qq", "--seccomp-bpf", "-e", f"trace={TRACED}", "-o", f"{logs}/calls"]
        environment = {"HOME": str(home), "PATH": os.defpath}
        # With -y, descriptors and the working directory show their paths, so a relative name is seen too.
        subprocess.run([*trace, *command], env=environment, cwd=folder.parent, check=True, stdout=subprocess.DEVNULL)
        return [call for log in Path(logs).iterdir() for call in log.read_text(errors="replace").splitlines()]


def state(folder):
    return {
        path: (path.stat().st_size, path.stat().st_mtime_ns, path.stat().st_ctime_ns)
        for path in [folder, *folder.rglob("*")]
    }


def fill(folder, port):
    """The sample library, a PDF, a scan, and a page that links to things on a server."""
    import pypdfium2

    import lsadesk_resources

    sys.path.append(str(ROOT))
    from tests.pdfs import pdf

    shutil.copytree(Path(lsadesk_resources.__file__).parent / "sample", folder)
    (folder / "page.html").write_text(LINKING_PAGE.format(port=port))
    (folder / "report.pdf").write_bytes(pdf(["The marimba was tuned before the concert."]))
    with (
        pypdfium2.PdfDocument(pdf(["The lighthouse keeper trimmed the paraffin lamp."])) as printed,
        pypdfium2.PdfDocument.new() as scan,
    ):
        page, picture = scan.new_page(612, 792), pypdfium2.PdfImage.new(scan)
        picture.set_bitmap(printed[0].render(scale=3))
        picture.set_matrix(pypdfium2.PdfMatrix().scale(612, 792))
        page.insert_obj(picture)
        page.gen_content()
        scan.save(folder / "scan.pdf")


def use_window(folder):
    """Index, then search for each kind of document and preview it, then browse."""
    sys.path.append(str(ROOT))
    from PySide6.QtWidgets import QApplication

    from lsadesk_app.gui.application import prepare
    from tests.gui.driver import Driver, until

    prepare(QApplication(["lsadesk", "-platform", "offscreen"]))
    driver = Driver()
    driver.open(Path(folder))
    for word in ("zeppelin", "marimba", "paraffin", "clutch"):
        driver.type(word)
        until(lambda word=word: (reading := driver.view.preview.reading) and word in reading.text[:])
        assert not driver.window.grab().isNull()
    driver.workspace.show_browse.trigger()
    driver.settle()
    driver.close()


def check_controls(folder, home, port):
    connect = f"import socket; socket.create_connection(('127.0.0.1', {port}))"
    write = f"import os; os.chdir({str(folder)!r}); open('stray', 'w'); os.remove('stray')"
    for kind, code in enumerate((connect, write)):
        as_child = ["sh", "-c", '"$0" -c "$1"; true', sys.executable, code]
        caught = faults(traced(as_child, folder, home), folder)[kind]
        print(f"control that {('connects', 'writes')[kind]}: {len(caught)} calls caught")
        if not caught:
            sys.exit("The check cannot see what it looks for.")


def steps(folder, model):
    choose = [[LSADESK, "settings", folder, f"model={Path(model).resolve()}"]] if model else []
    yield "index", [*choose, [LSADESK, "index", folder]]
    yield "search", [[LSADESK, "search", folder, "engine trouble"]]
    yield (
        "window",
        [[LSADESK, "forget", folder], *choose, [sys.executable, Path(__file__).resolve(), "--window", folder]],
    )


def main(model=None):
    failed = False
    with tempfile.TemporaryDirectory() as scratch, socket.create_server(("127.0.0.1", 0)) as server:
        folder, port = Path(scratch).resolve() / "documents", server.getsockname()[1]
        fill(folder, port)
        check_controls(folder, Path(scratch), port)
        before = state(folder)
        for chosen in dict.fromkeys((None, model)):
            home = Path(tempfile.mkdtemp(dir=scratch))
            for name, commands in steps(folder, chosen):
                calls = [call for command in commands for call in traced(command, folder, home)]
                network, changing = faults(calls, folder)
                ran_model = any(
                    "model_quantized.onnx" in call or "model.onnx" in call for call in calls if call.startswith("open")
                )
                tally = f"{len(calls):,} calls, {len(network)} to a network, {len(changing)} changing the folder"
                print(
                    f"{name}{' with the model' * ran_model}: {tally}",
                    *network,
                    *changing,
                    sep="\n  ",
                )
                failed |= bool(network or changing) or ran_model != bool(chosen)
            kept = [
                path for path in home.rglob("*") if path.is_file() and home / ".local/share/lsadesk" not in path.parents
            ]
            print("other files written in the home:", ", ".join(str(path.relative_to(home)) for path in kept) or "none")
        print("the folder is", "unchanged" if state(folder) == before else "CHANGED")
        sys.exit(failed or state(folder) != before)


if __name__ == "__main__":
    use_window(sys.argv[2]) if sys.argv[1:2] == ["--window"] else main(*sys.argv[1:])
