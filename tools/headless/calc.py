"""Starts and stops the LibreOffice process, and opens workbooks in it."""

import contextlib
import os
import re
import secrets
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

import uno

from .book import Book
from .bridge import Approving, Refusing, Uno, UnoException, properties
from .errors import CalcError
from .profile import Profile, program
from .watchdog import Watchdog

START_SECONDS = 120  # a first start on a busy build server
STOP_SECONDS = 20
POLL_SECONDS = 0.05

NEVER_RUN_MACROS = 0  # com.sun.star.document.MacroExecMode
NEVER_UPDATE_LINKS = 0  # com.sun.star.document.UpdateDocMode

LOCAL_SCHEMES = r"file|private|vnd\.(sun\.star|libreoffice)\.(?!webdav|cmis)\w+"


def built_extension() -> Path:
    """The .oxt under test."""
    default = Path(__file__).resolve().parents[2] / "build" / "release" / "lootodds.oxt"
    return Path(os.environ.get("LOOTODDS_OXT", default)).resolve()


class Calc:
    """One LibreOffice process, for use in a `with` statement.

    `language` is that of the interface, and `locale` that of numbers and dates. A `profile` is
    used as it is and left in place; without one, a new one is made and, unless `addin` is false,
    given the add-in: the bytes of `extension`, or else the .oxt built. With an X `display` it is
    not headless, and a workbook opened with Hidden=False has a window.
    """

    def __init__(
        self,
        *,
        language: str = "en-US",
        locale: str = "en-US",
        addin: bool = True,
        extension: bytes | None = None,
        profile: Profile | None = None,
        display: str | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self._display = display
        with contextlib.ExitStack() as undo:
            folder = Path(undo.enter_context(tempfile.TemporaryDirectory(prefix="lootodds-")))
            watchdog = undo.enter_context(Watchdog(folder))
            self.profile = profile or Profile(folder, language, locale)
            if addin and not profile:
                self._prepare(folder, extension)
            pipe = f"pipe,name=lootodds-{secrets.token_hex(8)};urp;"
            log = folder / "soffice.log"
            self._process = self._start(pipe, log, environment or {})
            watchdog.guard(self._process.pid)
            undo.callback(self.kill)
            self.context = self._connect(pipe, log)
            self.desktop = self.service("com.sun.star.frame.Desktop")
            undo.callback(self._quit)
            self._go_offline()
            self._undo = undo.pop_all()

    def __enter__(self) -> "Calc":
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind and not issubclass(kind, Exception):
            self.kill()  # interrupted, perhaps in the middle of a long calculation
        self.close()

    def close(self) -> None:
        self._undo.close()

    def kill(self) -> None:
        """Ends the process at once. Safe from another thread, whose call into Calc then raises."""
        if self._process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def answers(self) -> bool:
        """False after a crash, which reaches a caller as any of several exceptions."""
        try:
            self.desktop.getFrames()
        except UnoException:
            return False
        return True

    def service(self, name: str) -> Uno:
        return self.context.ServiceManager.createInstanceWithContext(name, self.context)

    def setting(self, path: str, name: str) -> Uno:
        """A value from LibreOffice's configuration."""
        provider = self.service("com.sun.star.configuration.ConfigurationProvider")
        node = provider.createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationAccess", properties(nodepath=path)
        )
        return node.getByName(name)

    def version(self) -> str:
        return str(self.setting("/org.openoffice.Setup/Product", "ooSetupVersionAboutBox"))

    def function_names(self) -> list[str]:
        """The add-in's. Asking the service itself would break the bridge, since this process
        does not know its interface."""
        addin = "/org.openoffice.Office.CalcAddIns/AddInInfo/_xll"
        return list(self.setting(addin, "AddInFunctions").getElementNames())

    def ask_menu(self, command: str, book: Book | None = None) -> Uno:
        """The outcome of a command of the LootOdds menu: see addin/calc/menu/service.h."""
        menu = self.service("org.lootodds.Menu")
        if menu is None:
            raise CalcError("this add-in has no workbook check. Use version 1.1 or later")
        values = {"Command": command, "Document": book and book.document}
        named = "com.sun.star.beans.NamedValue"
        outcome = menu.execute(tuple(uno.createUnoStruct(named, *each) for each in values.items()))
        if outcome is None:
            raise CalcError("the workbook check could not read it")
        return outcome

    def process_folder(self) -> Path:
        """soffice.bin's folder under /proc, for its memory and processor time on Linux."""
        launcher = self._process.pid
        children = Path(f"/proc/{launcher}/task").glob("*/children")
        found = [child for path in children for child in path.read_text().split()]
        return Path("/proc", found[0] if found else str(launcher))

    def extensions(self) -> Uno:
        return self.context.getByName("/singletons/com.sun.star.deployment.ExtensionManager")

    def install(self, extension: Path) -> None:
        """As Tools > Extension Manager does it: unlike unopkg, that also works for root. The
        functions work from the profile's next start."""
        if not extension.is_file():
            raise CalcError(f"{extension} has not been built")
        try:
            self.extensions().addExtension(extension.as_uri(), (), "user", None, Approving())
        except UnoException as error:
            raise CalcError(f"LibreOffice refused {extension}: {error}") from error

    def new(self, **options: object) -> Book:
        return Book(self._load("private:factory/scalc", **options))

    def open(self, path: Path, content: bytes | None = None, **options: object) -> Book:
        """Opens a workbook with the values saved in it, or `content` as if that were the file's.
        `options` join its MediaDescriptor."""
        if content:
            options["InputStream"] = self.context.ServiceManager.createInstanceWithArguments(
                "com.sun.star.io.SequenceInputStream", (uno.ByteSequence(content),)
            )
        user = Refusing()
        try:
            document = self._load(path.resolve().as_uri(), InteractionHandler=user, **options)
        except UnoException:
            document = None
        if user.asked_for_password:
            raise CalcError("it is protected by a password")
        if document is None:
            raise CalcError("damaged, or not a workbook: Calc cannot read it")
        if not document.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
            document.close(True)
            raise CalcError("it is not a workbook")
        return Book(document)

    def _prepare(self, folder: Path, extension: bytes | None) -> None:
        path = built_extension()
        if extension:
            (path := folder / "lootodds.oxt").write_bytes(extension)
        with Calc(profile=self.profile) as installer:
            installer.install(path)

    def _load(self, url: str, **options: object) -> Uno:
        usual = {
            "Hidden": True,
            "MacroExecutionMode": NEVER_RUN_MACROS,
            "UpdateDocMode": NEVER_UPDATE_LINKS,
            # As a user's file is loaded. On our bridge's thread, the .xlsx import of 26.8 waits for
            # an X event beside the main loop, which may take it first: it then stands for 180 s.
            "OnMainThread": self._display is not None,
        }
        return self.desktop.loadComponentFromURL(url, "_blank", 0, properties(**usual | options))

    def _start(
        self, pipe: str, log: Path, environment: Mapping[str, str]
    ) -> subprocess.Popen[bytes]:
        command = [program("soffice"), *self.profile.options(), f"--accept={pipe}"]
        command += ["--nologo", "--nodefault", "--norestore", "--nolockcheck"]
        screen = {"DISPLAY": self._display, "SAL_USE_VCLPLUGIN": "gen"} if self._display else {}
        with log.open("wb") as output:
            return subprocess.Popen(
                command if screen else [*command, "--headless"],
                env=self.profile.environment() | screen | dict(environment),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,  # soffice is a launcher: its group holds the real process
            )

    def _connect(self, pipe: str, log: Path) -> Uno:
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        deadline = time.monotonic() + START_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                return resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            except UnoException:
                time.sleep(POLL_SECONDS)
        raise CalcError(f"LibreOffice did not start. {log.read_text(errors='replace')}".strip())

    def _go_offline(self) -> None:
        """Settings stop most links, but saving as .xlsx would still fetch a linked picture."""
        broker = self.service("com.sun.star.ucb.UniversalContentBroker")
        for each in broker.queryContentProviders():
            if not re.fullmatch(LOCAL_SCHEMES, each.Scheme):
                broker.deregisterContentProvider(each.ContentProvider, each.Scheme)

    def _quit(self) -> None:
        if not self.answers():
            return
        with contextlib.suppress(UnoException):
            self.desktop.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_SECONDS)
