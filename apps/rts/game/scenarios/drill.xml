<start>
  <Battle name="Drill" units="24" reserves="0" limitSeconds="120">
    <briefing>A few archers have strayed near your lines. Drag a box round your units, and right-click the enemy.</briefing>
  </Battle>

  <HomeSketch player="1" at="6, 20"/>
  <CompanySketch player="1" squad="1" at="26, 20" facing="1, 0" share="0.875"/>

  <HomeSketch player="2" at="58, 20"/>
  <CompanySketch player="2" squad="1" at="39, 20" facing="-1, 0" share="0.125" knights="0" healers="0"/>
</start>
