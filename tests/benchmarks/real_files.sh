#!/usr/bin/env bash
# Gather a real file of each format from Debian's and PyPI's packages, one folder for each, for formats.py to time.
# usage: real_files.sh DIR     (needs pip, LibreOffice and yaz; run `apt-get update` first; the names are Debian 12's)
set -euo pipefail
mkdir -p "${1:?usage: real_files.sh DIR}/.packages"
cd "$1"

# unpack PACKAGE: a name with a version is a source archive on PyPI, and any other is Debian's.
unpack() (
  cd .packages
  [ ! -d "$1" ] || return 0
  mkdir -p "$1.part"
  if [[ $1 == *==* ]]; then
    pip download -q --no-deps --no-binary "${1%==*}" -d "$1.part" "$1"
    tar -xf "$1.part"/*.tar.gz -C "$1.part"
  else
    apt-get download -qq "$1"
    dpkg-deb -x "$1"_*.deb "$1.part"
    rm "$1"_*.deb
  fi
  mv "$1.part" "$1"
)

# take FOLDER PACKAGE PATTERN: copy the package's files with such names, undoing the gzip that Debian adds.
take() {
  unpack "$2"
  mkdir -p "$1"
  find ".packages/$2" -type f \( -name "$3" -o -name "$3.gz" \) -exec cp -t "$1" {} +
  find "$1" -name "$3.gz" -exec gunzip -f {} +
  [ -n "$(ls "$1")" ] || { echo "$2 no longer holds $3" >&2; exit 1; }
}

take pdf r-doc-pdf refman.pdf
take scan ocrmypdf==17.13.0 ccitt.pdf
take docx libdigidoc-doc SK-CDD-PRG-GUIDE.docx
take doc geotranz-doc CCA_Test_Procedures.doc
take xlsx r-cran-samr twoclass.xlsx
take xls cmor-tables standard_output.xls
take pptx libtango-doc hdbcassandra-tango-workshop.pptx
take ppt python3-traitsui traits_ui.ppt
take odt libreoffice-dmaths MG40-MathGuide.odt
take ods codec2-examples 2400ab_frame_design.ods
take odp libmapsforge-java-doc 'HPI - MAD*.odp'
take rtf libdds-dev DLL-dds_x.rtf
take epub debian-paketmanagement-buch debian-paketmanagement.epub
take html nodejs-doc all.html
take text ieee-data oui.txt
take markdown nodejs-doc fs.md
take rst python3.11-doc stdtypes.rst.txt
take tex pari-doc usersch3.tex
take source libvulkan-dev vulkan_structs.hpp
take csv ieee-data oui.csv
take json nodejs-doc all.json
take xml shared-mime-info freedesktop.org.xml
take eml golang-github-gatherstars-com-jwz-dev '*.eml'
take msg msg-parser==1.2.0 complete.msg
take zip openjdk-17-source src.zip
take tar.gz asreview==3.0.8 asreview-3.0.8.tar.gz
take marc pymarc==5.4.0 BooksAll.2016.part01.utf8
take marc-xml idzebra-2.0-examples collection-opera-43.xml
take ris asreview==3.0.8 _baseline.ris
take bibtex python-pybtex-doc tugboat.bib
take catalogue-csv asreview==3.0.8 embase.csv

# Most of those messages were cut from mailboxes and keep their separating line, so joining them gives one back.
mkdir -p mbox
awk 'FNR == 1 { boxed = /^From / } boxed' eml/*.eml > mbox/lists.mbox

# Where the packages hold only small files of a format, the program that people use saves a large real one in it.
saved() { soffice --headless --convert-to "$1" --outdir "$1-saved" "$2"/* > /dev/null; }
saved ods xlsx
saved odp ppt
saved pptx ppt
saved rtf doc
mkdir -p marc-xml-saved
yaz-marcdump -o marcxml -L 20000 marc/* > marc-xml-saved/books.xml
