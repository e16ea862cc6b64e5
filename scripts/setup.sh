# Sourced by the other scripts. Each function gets what is missing and reports on standard error only.

root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
python="$root/.venv/bin/python"

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# A version manager's shim is on the PATH even where the program is not installed, so run it to see.
works() { "$1" --version >/dev/null 2>&1; }

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif have sudo && { [ -t 2 ] || sudo -n true 2>/dev/null; }; then
    sudo "$@"
  else
    return 1
  fi
}

# Fails where there is no package manager that it knows, or no right to use it.
install_system_packages() {
  say "Installing $*..."
  if have apt-get; then
    as_root apt-get update -qq &&
      as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  elif have dnf; then
    as_root dnf install -y -q "$@"
  elif have pacman; then
    as_root pacman -S --needed --noconfirm "$@"
  else
    return 1
  fi
} >&2 </dev/null

need_uv() {
  for uv in uv "$root/.tools/bin/uv" "${HOME:-}/.local/bin/uv"; do
    if works "$uv"; then return; fi
  done
  say "Installing uv into $root/.tools..."
  uv="$root/.tools/bin/uv"
  if python3 -m pip --version >/dev/null 2>&1; then
    python3 -m pip install --quiet --disable-pip-version-check --upgrade --target "$root/.tools" uv || true
  elif python3 -m venv "$root/.tools" 2>/dev/null ||
    { install_system_packages python3 python3-venv && python3 -m venv "$root/.tools"; }; then
    "$root/.tools/bin/pip" install --quiet uv || true
  elif have brew; then
    brew install uv && uv=uv
  fi
  works "$uv" || fail "uv could not be installed: install it (pipx install uv, or brew install uv) and run this again."
} >&2

# A distribution's Python is built with profile-guided optimisation. One that pyenv compiled takes a third longer.
best_python() {
  local new_enough='import sys; sys.exit(sys.version_info < (3, 11))'
  if [ "$(uname)" = Linux ] && /usr/bin/python3 -c "$new_enough" 2>/dev/null; then
    echo /usr/bin/python3
  else
    echo '>=3.11'
  fi
}

# Arguments go to `uv pip install`.
need_python_packages() {
  local stamp="$root/.venv/.installed$(printf %s "$@")" wanted
  wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
  if [ -x "$root/.venv/bin/pillion" ] && works "$python" && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
    return
  fi
  need_uv
  say "Installing Python packages..."
  (
    cd "$root"
    { works "$python" || "$uv" venv --quiet --clear --python "${UV_PYTHON:-$(best_python)}" .venv; } &&
      "$uv" pip install --quiet --compile-bytecode --python "$python" --constraint constraints.txt --editable . "$@"
  ) || fail "The Python packages could not be installed, for the reason above; Pillion needs Python 3.11 or later."
  printf %s "$wanted" >"$stamp"
} >&2

need_node() {
  if works node && works npm; then return; fi
  if have brew; then brew install node; else install_system_packages nodejs npm; fi ||
    fail "Building the extension needs Node.js 20 or later with npm: install them and run this again."
} >&2

# With --for-tests, also the tools that check and test the extension.
need_extension() {
  need_node
  "$python" -I "$root/hub/extension_build.py" "$@"
} >&2

need_chromium() {
  local look='from hub.cli.chromium import find; find(None)'
  if "$python" -I -c "$look" 2>/dev/null; then return; fi
  if have brew && [ "$(uname)" = Darwin ]; then brew install --cask chromium; else install_system_packages chromium; fi ||
    true
  "$python" -I -c "$look" 2>/dev/null ||
    fail "Chromium could not be installed: install it (sudo apt install chromium, or brew install --cask chromium), or give its path with --browser."
} >&2

need_virtual_display() {
  if have Xvfb && have openbox && have xdotool; then return; fi
  local xvfb=xvfb
  if have dnf; then xvfb=xorg-x11-server-Xvfb; elif have pacman; then xvfb=xorg-server-xvfb; fi
  install_system_packages "$xvfb" openbox xdotool ||
    fail "The tests of window focus need Xvfb, openbox and xdotool: install them and run this again."
}

need_firefox() {
  if have firefox-esr || have firefox; then return; fi
  local firefox=firefox
  if have apt-get; then firefox=firefox-esr; fi
  install_system_packages "$firefox" || fail "The tests of the Firefox builds need Firefox ESR: install it and run this again."
}

# The proxy that the tests of a shared hub start for themselves, on loopback.
need_nginx() {
  if PATH="$PATH:/usr/sbin" have nginx; then return; fi
  install_system_packages nginx || fail "The tests behind a proxy need nginx: install it and run this again."
  if have systemctl; then as_root systemctl disable --now nginx 2>/dev/null || true; fi
} >&2

# Components from npm, which the end-to-end tests drive.
need_widgets() {
  "$python" -I -c 'import pathlib, sys; from hub.extension_build import install_packages
install_packages(pathlib.Path(sys.argv[1]))' "$root/tests/e2e/widgets" ||
    fail "The widgets that the tests drive could not be installed, for the reason above."
} >&2

# The IMAP server that the tests of import-mail start for themselves, on loopback.
need_dovecot() {
  if PATH="$PATH:/usr/sbin" have dovecot && have openssl; then return; fi
  local dovecot=dovecot fresh=yes
  if have apt-get; then dovecot=dovecot-imapd; fi
  if PATH="$PATH:/usr/sbin" have dovecot; then fresh=no; fi
  install_system_packages "$dovecot" openssl ||
    fail "The tests of import-mail need Dovecot and openssl: install them and run this again."
  # Debian starts what it installs, and nobody asked for a mail server.
  if [ "$fresh" = yes ] && have systemctl; then as_root systemctl disable --now dovecot 2>/dev/null || true; fi
} >&2
