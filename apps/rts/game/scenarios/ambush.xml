<start>
  <Battle name="The Black Wood" units="600" reserves="0" holdSeconds="180">
    <briefing>Your archers face a host of knights, and no help will come. Lie hidden in the woods and catch them in the marsh.</briefing>
  </Battle>

  <BannerSketch at="19, 9" player="1"/>
  <BannerSketch at="19, 31" player="1"/>
  <BannerSketch at="46, 20" player="2"/>

  <WallSketch from="27, 16" to="27, 24"/>
  <WallSketch from="41, 13" to="49, 13"/>
  <WallSketch from="41, 27" to="49, 27"/>

  <GroundSketch ground="Wood" from="22, 3" to="22, 37" radius="4"/>
  <GroundSketch ground="Wood" from="38, 4" to="44, 5" radius="3.5"/>
  <GroundSketch ground="Wood" from="38, 36" to="44, 35" radius="3.5"/>
  <GroundSketch ground="Marsh" from="29, 1" to="28, 15" radius="2.8"/>
  <GroundSketch ground="Marsh" from="28, 25" to="29, 39" radius="2.8"/>
  <GroundSketch ground="Hill" from="15, 18" to="15, 22" radius="3"/>

  <HomeSketch player="1" at="6, 20"/>
  <CompanySketch player="1" squad="1" at="11, 7" facing="1, 0" share="0.18" knights="0.3"/>
  <CompanySketch player="1" squad="2" at="11, 20" facing="1, 0" share="0.18" knights="0.3"/>
  <CompanySketch player="1" squad="3" at="11, 33" facing="1, 0" share="0.18" knights="0.3"/>

  <HomeSketch player="2" at="58, 20"/>
  <CompanySketch player="2" squad="1" at="56, 7" facing="-1, 0" share="0.16" knights="0.9"/>
  <CompanySketch player="2" squad="2" at="56, 20" facing="-1, 0" share="0.14" knights="0.9"/>
  <CompanySketch player="2" squad="3" at="56, 33" facing="-1, 0" share="0.16" knights="0.9"/>
</start>
