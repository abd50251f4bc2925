#compdef isoglyph
# The commands and their flags are read from the program's help. Other words are files.

local -a found
if ((CURRENT == 2)); then
  found=(${(f)"$($words[1] --help | sed -n 's/^  \([a-z]*\)  */\1:/p')"})
  _describe command found
elif [[ $PREFIX == -* ]]; then
  found=($($words[1] $words[2] --help 2>/dev/null | grep -oE '^  -[^ ,]+(, -[^ ,]+)*' | tr -d ,))
  [[ $PREFIX != --* ]] || found=(-$^found)
  compadd -a found
else
  _files
fi
