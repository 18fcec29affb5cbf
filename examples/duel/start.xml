<?xml version="1.0" encoding="UTF-8"?>
<start>
  <Unit key="1" name="Zoë" player="1" kind="Archer" pos="0, 0" target="2" squads="1, 3"/>
  <Unit key="2" name="Brand" player="2" pos="20, 0" health="120.5"/>
  <Unit>
    <name>Odo</name>
    <player>2</player>
    <pos>25, 5</pos>
  </Unit>
  <Score blows="0"/>
</start>
