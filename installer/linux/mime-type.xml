<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-clscope-report">
    <comment>clscope report</comment>
    <sub-class-of type="application/json"/>
    <icon name="clscope"/>
    <!-- A name decides before the content does. Claiming *.json too would take every JSON file. -->
    <glob pattern="*.clscope.json" weight="60"/>
    <glob pattern="clscope-report.json" weight="60"/>
    <magic priority="60">
      <match type="string" offset="1:32" value='"format": "clscope-report"'/>
      <match type="string" offset="1:32" value='"format":"clscope-report"'/>
    </magic>
  </mime-type>
</mime-info>
