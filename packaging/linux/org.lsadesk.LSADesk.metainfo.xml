<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lsadesk.LSADesk</id>
  <name>LSA Desk</name>
  <summary>Search a folder by keyword and by concept</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      LSA Desk reads the documents in a folder, learns which words belong together, and shows keyword and concept
      results side by side. Your files stay where they are, and nothing about them leaves your computer.
    </p>
    <ul>
      <li>Reads PDF, office documents, mail, web pages, e-books and scans</li>
      <li>Shows what a collection holds, as named clusters and a map</li>
      <li>Keeps up with the folder as it changes</li>
    </ul>
  </description>
  <launchable type="desktop-id">lsadesk.desktop</launchable>
  <provides>
    <binary>lsadesk</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
