# shellcheck shell=bash
# Sourced by make-packages. The package for Debian and Ubuntu, which uses the system's Qt.

# Debian's tools take the maintainer from these variables. Without them it is the last commit's author.
find_maintainer() {
    if [[ -n ${DEBFULLNAME:-} && -n ${DEBEMAIL:-} ]]; then
        printf '%s <%s>\n' "$DEBFULLNAME" "$DEBEMAIL"
    else
        git -C "$root" log -1 --format='%an <%ae>' 2>/dev/null ||
            die "A .deb names its maintainer. Outside a git checkout, set DEBFULLNAME and DEBEMAIL."
    fi
}

# linked_packages PROGRAM...
linked_packages() {
    # dpkg-shlibdeps runs only in what looks like a source package.
    mkdir -p "$stage/debian"
    : >"$stage/debian/control"
    (cd "$stage" && dpkg-shlibdeps -O --warnings=0 "$@") | sed -n 's/^shlibs:Depends=//p'
}

make_deb() {
    local tree=$stage/deb architecture libraries size
    local docs=$tree/usr/share/doc/clscope
    cmake --install "$build" --prefix "$tree/usr" >/dev/null
    strip --remove-section=.comment --remove-section=.note "$tree"/usr/bin/*
    mv "$tree"/usr/share/zsh/{site-functions,vendor-completions}

    mkdir -p "$docs" "$tree/DEBIAN"
    { own_licence && notices_of "${compiled_in[@]}"; } >"$docs/copyright"
    printf 'clscope (%s) unstable; urgency=medium\n\n  * Version %s.\n\n -- %s  %s\n' \
        "$version" "$version" "$maintainer" "$(date --utc --rfc-email --date="@$SOURCE_DATE_EPOCH")" >"$docs/changelog"
    copy_manual "$docs"
    install -D --mode=644 "$root/installer/linux/lintian-overrides" "$tree/usr/share/lintian/overrides/clscope"
    gzip -9n "$docs/changelog" "$tree"/usr/share/man/man1/*

    architecture=$(dpkg --print-architecture)
    libraries=$(linked_packages "$tree"/usr/bin/*)
    size=$(du --summarize --apparent-size --block-size=1K "$tree/usr" | cut -f1)
    version=$version architecture=$architecture maintainer=$maintainer size=$size libraries=$libraries \
        envsubst <"$root/installer/linux/control.in" >"$tree/DEBIAN/control"
    (cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum) >"$tree/DEBIAN/md5sums"

    local file=$stage/clscope_${version}_$architecture.deb
    dpkg-deb --root-owner-group -Zxz --build "$tree" "$file" >/dev/null
    deliver "$file" "uses the system's Qt"
}
