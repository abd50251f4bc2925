# The commands and their flags are read from the program's help. Other words are files.

function __isoglyph_flags
    set -l dashes (string match -r -- '^--?' (commandline -ct)); or return
    isoglyph (commandline -opc)[2] --help 2>/dev/null | string match -r -- '^  -[^ ,]+(?:, -[^ ,]+)*' |
        string split , | string replace -r -- '^ *-' $dashes
end

complete -c isoglyph -f -n __fish_use_subcommand -a '(isoglyph --help | string replace -fr "^  ([a-z]+) +" "\$1\t")'
complete -c isoglyph -n 'not __fish_use_subcommand' -a '(__isoglyph_flags)'
