# shellcheck shell=bash
# Bash completion for ascend-optypes, which is also called optype_collector.

_optype_collector() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  local flags='--check --builtin --custom --all --detect-conflicts --which --doctor --snapshot --diff
    --list-socs --config --cann --package --name --soc --exclude --no-ignore --python
    --scope --allow --base --renamed --fail-on --strict --format --report --write-allow
    --help --version'
  COMPREPLY=()
  # With no reply, bash completes a file name.
  case $previous in
    --package | --allow | --write-allow | --snapshot | --which | --name | --exclude | --renamed | = | @) return ;;
    --base)
      compopt -o plusdirs +o default
      # compgen expands its words, and a branch's name may hold shell code.
      words=$(git rev-parse --symbolic HEAD --branches --tags --remotes 2>/dev/null |
        grep -x '[[:alnum:]_][[:alnum:]_./+-]*')
      ;;
    --cann | --diff)
      [[ $current == @* ]] || return 0
      words='@latest @next'
      ;;
    --config)
      [[ $current == n* ]] || return 0
      words='none'
      ;;
    --python) words='auto none' ;;
    --scope) words='aicore full' ;;
    --fail-on) words='any breaking' ;;
    --format) words='text brief json junit markdown sarif github' ;;
    --report)
      words='text= brief= json= junit= markdown= sarif= github='
      compopt -o nospace
      ;;
    *)
      if [[ $current == -* ]]; then
        words=$flags
      elif [[ $previous != --soc && " ${COMP_WORDS[*]} " == *' --check '* ]]; then
        return
      else
        # compgen expands its words, so only plain names may reach it.
        words="all $("${COMP_WORDS[0]}" --list-socs 2>/dev/null |
          sed -n '/^  --/,/^$/p' | tr -s ', ' '\n' | grep -x '[[:alnum:]][[:alnum:]_-]*')"
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _optype_collector ascend-optypes optype_collector
