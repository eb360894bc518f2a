# shellcheck shell=bash
# Bash completion for optype_collector.

_optype_collector() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  local flags='--builtin --custom --all --detect-conflicts --which --doctor --snapshot --diff
    --list-socs --cann --package --scope --allow --strict --format --report --write-allow
    --help --version'
  COMPREPLY=()
  # With no reply, bash completes a file name.
  case $previous in
    --cann | --package | --allow | --write-allow | --snapshot | --diff | --which | =) return ;;
    --scope) words='aicore full' ;;
    --format) words='text json junit markdown' ;;
    --report)
      words='text= json= junit= markdown='
      compopt -o nospace
      ;;
    *)
      if [[ $current == -* ]]; then
        words=$flags
      else
        # compgen expands its words, so only plain names may reach it.
        words="all $("${COMP_WORDS[0]}" --list-socs 2>/dev/null |
          sed -n '/^  --/,/^$/p' | tr -s ', ' '\n' | grep -x '[[:alnum:]][[:alnum:]_-]*')"
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _optype_collector optype_collector
