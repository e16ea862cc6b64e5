"""Runs an application's module, and redesigns its pages while a file exists.

Takes the module, that file, and the module's own arguments. Every field gets another id and another
wrapper, and forms are laid out in reverse, with their words left as they are.
"""

import runpy
import socketserver
import sys
from pathlib import Path

SCRIPT = b"""<style>
form, .isso-form-wrapper { display: flex; flex-direction: column-reverse; margin-left: 90px }
</style><script>
document.body.classList.add("redesigned");
function redesign() {
  for (const field of document.querySelectorAll(":is(input, textarea):not([id^=new-])")) {
    const id = `new-${Math.random().toString(36).slice(2)}`;
    for (const label of field.labels ?? []) label.htmlFor = id;
    field.id = id;
    const wrapper = document.createElement("span");
    field.before(wrapper);
    wrapper.append(field);
  }
}
redesign();
new MutationObserver(redesign).observe(document.body, { childList: true, subtree: true });
</script></body>"""


def redesigned(application, switch):
    def wrapped(environ, start_response):
        if not switch.exists():
            return application(environ, start_response)

        def start(status, headers, *rest):
            return start_response(status, [pair for pair in headers if pair[0] != "Content-Length"], *rest)

        is_script = environ["PATH_INFO"].endswith(".js")
        body = b"".join(application(environ, start))
        return [body if is_script else body.replace(b"</body>", SCRIPT)]

    return wrapped


if __name__ == "__main__":
    module, switch = sys.argv.pop(1), Path(sys.argv.pop(1))
    serve = socketserver.BaseServer.serve_forever

    def serve_redesigned(server, *arguments, **named):
        # Django's server and Werkzeug's each have their own name for it.
        name = "application" if hasattr(server, "application") else "app"
        setattr(server, name, redesigned(getattr(server, name), switch))
        serve(server, *arguments, **named)

    socketserver.BaseServer.serve_forever = serve_redesigned
    runpy.run_module(module, run_name="__main__", alter_sys=True)
