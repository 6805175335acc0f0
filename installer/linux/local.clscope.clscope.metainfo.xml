<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.clscope.clscope</id>
  <name>clscope</name>
  <summary>See what your OpenCL devices really do</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <description>
    <p>
      See each OpenCL driver's claims beside verified behaviour and measured speed. clscope says why a
      device is missing or a kernel does not build, and exports what a vendor needs, down to a C program
      that shows the fault.
    </p>
    <p>Drivers run in worker processes, so one that crashes or hangs costs only itself.</p>
  </description>
  <launchable type="desktop-id">clscope.desktop</launchable>
  <provides>
    <binary>clscope</binary>
    <binary>clscope-cli</binary>
    <mediatype>application/x-clscope-report</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
