# usage: zsh -f complete.zsh FOLDER_WITH__grue LINE
# Types the line and a tab into a real zsh, and prints the line as it then stands.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D"
zpty -w shell 'tell() { print -r -- "<""$BUFFER"">end" }; zle -N tell; bindkey "^T" tell; print re""ady'
zpty -r shell told '*ready*'
zpty -wn shell "$2"$'\t\C-t'
zpty -r shell told '*>end*'
zpty -d shell
print -r -- "${${told##*<}%%>end*}"
