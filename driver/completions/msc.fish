# Completion for fish. It reads the commands, flags and choices from --help, so it is never out of date.
function __msc_words
    set -l words (commandline -opc)
    if test (count $words) -eq 1
        $words[1] --help | string replace -rf '^  ([a-z][a-z-]*) +' '$1\t'
        return
    end
    set -l help ($words[1] $words[2] --help 2>/dev/null)
    if string match -q -- '-*' (commandline -ct)
        string match -ra -- '--[a-z][a-z0-9-]+' $help
    else
        string match -e -- "  $words[-1] " $help | string replace -rf '^  -.*\{(.*)\}.*' '$1' | string split ,
        or __fish_complete_path (commandline -ct)
    end
end
complete -c msc -f -a '(__msc_words)'
