# shellcheck shell=bash
# The commands and their flags are read from the program's help. Other words are files.

_isoglyph() {
  local word=$2 words
  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p')
  elif [[ $word == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -oE '^  -[^ ,]+(, -[^ ,]+)*' | tr -d ,)
    [[ $word != --* ]] || words=${words// -/ --}
  fi
  mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$word")
}
complete -o default -F _isoglyph isoglyph
