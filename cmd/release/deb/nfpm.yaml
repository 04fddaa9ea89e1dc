name: uttt
arch: ${ARCH}
version: ${VERSION}
section: games
maintainer: The uttt authors
license: MIT
description: |
  Ultimate Tic-Tac-Toe for everyone on your network
  Once it is installed, open http://localhost:8080 in a browser. Other devices
  use this computer's name or address in place of localhost. It starts with
  the computer, and its settings are in /etc/default/uttt.
depends: [adduser, init-system-helpers]
contents:
  - { src: "${BUILT}/uttt", dst: /usr/bin/uttt, expand: true, file_info: { mode: 0755 } }
  - { src: "${BUILT}/uttt-lab", dst: /usr/bin/uttt-lab, expand: true, file_info: { mode: 0755 } }
  - { src: "${BUILT}/LICENCES.txt", dst: /usr/share/doc/uttt/copyright, expand: true, file_info: { mode: 0644 } }
  - { src: cmd/release/deb/uttt.service, dst: /usr/lib/systemd/system/uttt.service, file_info: { mode: 0644 } }
  # Private, since a database's URL holds its password.
  - { src: cmd/release/deb/uttt.default, dst: /etc/default/uttt, type: config, file_info: { mode: 0600 } }
scripts:
  postinstall: cmd/release/deb/postinst
  preremove: cmd/release/deb/prerm
  postremove: cmd/release/deb/postrm
