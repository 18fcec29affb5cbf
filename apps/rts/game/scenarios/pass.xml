<start>
  <Battle name="The Pass" units="600" reserves="0.3" holdSeconds="240">
    <briefing>You are outnumbered six to five. Hold the gaps in the wall, with archers on the hills, until your score is 100.</briefing>
  </Battle>

  <BannerSketch at="20, 11" player="1"/>
  <BannerSketch at="20, 29" player="1"/>

  <WallSketch from="27, 0" to="27, 9.5"/>
  <WallSketch from="27, 11.5" to="27, 28.5"/>
  <WallSketch from="27, 30.5" to="27, 40"/>

  <GroundSketch ground="Marsh" from="29, 8" to="29, 13" radius="2"/>
  <GroundSketch ground="Marsh" from="29, 27" to="29, 32" radius="2"/>
  <GroundSketch ground="Hill" from="23, 8" to="23, 13" radius="3"/>
  <GroundSketch ground="Hill" from="23, 27" to="23, 32" radius="3"/>
  <GroundSketch ground="Wood" from="22, 39" to="38, 38" radius="2.5"/>
  <GroundSketch ground="Wood" from="38, 19" to="41, 21" radius="3.5"/>

  <HomeSketch player="1" at="6, 20"/>
  <CompanySketch player="1" squad="1" at="15, 11" facing="1, 0" share="0.23" knights="0.5"/>
  <CompanySketch player="1" squad="2" at="15, 29" facing="1, 0" share="0.23" knights="0.5"/>

  <HomeSketch player="2" at="58, 20"/>
  <CompanySketch player="2" squad="1" at="54, 7" facing="-1, 0" share="0.18" knights="0.5"/>
  <CompanySketch player="2" squad="2" at="54, 20" facing="-1, 0" share="0.18" knights="0.5"/>
  <CompanySketch player="2" squad="3" at="54, 33" facing="-1, 0" share="0.18" knights="0.5"/>
</start>
