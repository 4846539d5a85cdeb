# A real VS Code, which is code-server, and the browser that drives it.
command -v chromium >/dev/null || debian chromium fonts-dejavu-core
if ! command -v code-server >/dev/null; then
  code_server=${XDG_CACHE_HOME:-$HOME/.cache}/jopt/code-server-4.114
  if [ ! -f "$code_server/installed" ]; then
    rm -rf "$code_server"
    micromamba create -y -q -p "$code_server" -c conda-forge code-server=4.114
    touch "$code_server/installed"
  fi
  # It brings Node and npm, which go first only where the machine's own cannot build the extension.
  if command -v npm >/dev/null && printf 'v20.19\n%s\n' "$(node --version)" | sort -C -V; then
    PATH=$PATH:$code_server/bin
  else
    PATH=$code_server/bin:$PATH
  fi
fi
