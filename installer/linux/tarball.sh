# shellcheck shell=bash
# Sourced by make-packages. Both programs with all that they need but glibc, to unpack anywhere.

# No plugin here starts a GL driver. Wayland's would, so Wayland desktops are served through XWayland.
carried_plugins=(
    platforms/libqxcb.so platforms/libqoffscreen.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so
    platforminputcontexts/libibusplatforminputcontextplugin.so
)
carried_fonts=(/usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono,Mono-Bold}.ttf)

# Prints the path of each library that the files load, but for glibc's.
libraries_of() {
    env -u LD_LIBRARY_PATH -u LD_PRELOAD ldd "$@" | sed -n 's/^\t\S* => \(.*\) (0x.*/\1/p' | sort -u |
        grep -Ev "$glibc_libraries"
}

# make_tarball CLI
make_tarball() {
    local name=clscope-$version-linux-$machine plugins plugin file libraries owners
    local tree=$stage/$name
    local lib=$tree/lib/clscope docs=$tree/share/doc/clscope
    cmake --install "$build" --prefix "$tree" --strip >/dev/null
    cp "$1" "$tree/bin/clscope-cli"
    ln -s bin/clscope "$tree/clscope"

    plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
    for plugin in "${carried_plugins[@]}"; do install -D --mode=644 "$plugins/$plugin" "$lib/plugins/$plugin"; done
    mapfile -t libraries < <(libraries_of "$tree/bin/clscope" "${carried_plugins[@]/#/$plugins/}")
    install --mode=644 "${libraries[@]}" "$lib"
    install -D --mode=644 --target-directory="$tree/share/clscope/fonts" "${carried_fonts[@]}"
    cp "$root/installer/linux/fonts.conf" "$tree/share/clscope"

    # Unlike a RUNPATH, the app's RPATH serves its libraries and plugins too, and comes before another Qt in the
    # user's LD_LIBRARY_PATH. Unlike that variable, it is not inherited by workers.
    # shellcheck disable=SC2016
    patchelf --force-rpath --set-rpath '$ORIGIN/../lib/clscope' "$tree/bin/clscope"
    printf '[Paths]\nPrefix = ..\nPlugins = lib/clscope/plugins\n' >"$tree/bin/qt.conf"
    file=$(libraries_of "$tree/bin/clscope" | grep -vF "$tree/") && die "The app still loads the system's $file"

    owners=$(packages_of "${libraries[@]}" "${carried_plugins[@]/#/$plugins/}" "${carried_fonts[@]}")
    mapfile -t owners <<<"$owners"
    copy_manual "$docs"
    whole_notices "${compiled_in[@]}" "${owners[@]}" >"$tree/NOTICES.txt"

    tar --create --directory="$stage" --sort=name --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" \
        "$name" | gzip -9n >"$tree.tar.gz"
    deliver "$tree.tar.gz" "its app needs glibc $(glibc_needed "$tree/bin/clscope" "$lib"/*.so* "$lib"/plugins/*/*)"
}
