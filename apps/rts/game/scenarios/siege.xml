<start>
  <Battle name="The Siege" units="600" reserves="0.4" holdSeconds="300">
    <briefing>Take the castle's banner before the garrison scores 100. It has three gates, and cannot hold them all at once.</briefing>
  </Battle>

  <BannerSketch at="48, 20" player="2"/>

  <WallSketch from="36, 7" to="36, 18"/>
  <WallSketch from="36, 22" to="36, 33"/>
  <WallSketch from="36, 7" to="46, 7"/>
  <WallSketch from="49, 7" to="60, 7"/>
  <WallSketch from="36, 33" to="46, 33"/>
  <WallSketch from="49, 33" to="60, 33"/>
  <WallSketch from="60, 7" to="60, 33"/>

  <GroundSketch ground="Marsh" from="34, 9" to="34, 31" radius="1.6"/>
  <GroundSketch ground="Hill" from="46, 20" to="50, 20" radius="4.5"/>
  <GroundSketch ground="Hill" from="23, 19" to="23, 21" radius="3"/>
  <GroundSketch ground="Wood" from="28, 2" to="44, 2" radius="2.8"/>
  <GroundSketch ground="Wood" from="28, 38" to="44, 38" radius="2.8"/>

  <HomeSketch player="1" at="6, 20"/>
  <CompanySketch player="1" squad="1" at="10, 7" facing="1, 0" share="0.2"/>
  <CompanySketch player="1" squad="2" at="10, 20" facing="1, 0" share="0.2"/>
  <CompanySketch player="1" squad="3" at="10, 33" facing="1, 0" share="0.2"/>

  <HomeSketch player="2" at="55, 20"/>
  <CompanySketch player="2" squad="1" at="44, 14" facing="-1, 0" share="0.2" knights="0.4"/>
  <CompanySketch player="2" squad="2" at="44, 26" facing="-1, 0" share="0.2" knights="0.4"/>
</start>
