<!-- Places are in tiles: the field is 64 wide and 40 high, whatever the number of units. -->
<start>
  <Battle name="Three Banners" units="600">
    <briefing>Hold banners to score 100, or break the enemy's army. Hills help archers, woods hide, and marsh is a trap.</briefing>
  </Battle>

  <BannerSketch at="32, 6"/>
  <BannerSketch at="32, 20"/>
  <BannerSketch at="32, 34"/>

  <!-- The ruin in the middle. -->
  <WallSketch from="27, 15" to="37, 15"/>
  <WallSketch from="27, 15" to="27, 17"/>
  <WallSketch from="37, 15" to="37, 17"/>
  <WallSketch from="27, 25" to="37, 25"/>
  <WallSketch from="27, 25" to="27, 23"/>
  <WallSketch from="37, 25" to="37, 23"/>
  <WallSketch from="20, 28" to="20, 33"/>
  <WallSketch from="44, 7" to="44, 12"/>

  <GroundSketch ground="Hill" from="28, 5" to="31, 6" radius="3.5"/>
  <GroundSketch ground="Hill" from="33, 34" to="36, 35" radius="3.5"/>
  <GroundSketch ground="Wood" from="19, 12" to="24, 12" radius="2.8"/>
  <GroundSketch ground="Wood" from="40, 28" to="45, 28" radius="2.8"/>
  <GroundSketch ground="Wood" from="39, 2" to="44, 2" radius="2.6"/>
  <GroundSketch ground="Wood" from="20, 38" to="25, 38" radius="2.6"/>
  <GroundSketch ground="Marsh" from="34, 12" to="40, 11" radius="2.2"/>
  <GroundSketch ground="Marsh" from="24, 29" to="30, 28" radius="2.2"/>

  <HomeSketch player="1" at="6, 20"/>
  <CompanySketch player="1" squad="1" at="13, 8" facing="1, 0" share="0.1667"/>
  <CompanySketch player="1" squad="2" at="13, 20" facing="1, 0" share="0.1666"/>
  <CompanySketch player="1" squad="3" at="13, 32" facing="1, 0" share="0.1667"/>

  <HomeSketch player="2" at="58, 20"/>
  <CompanySketch player="2" squad="1" at="51, 32" facing="-1, 0" share="0.1667"/>
  <CompanySketch player="2" squad="2" at="51, 20" facing="-1, 0" share="0.1666"/>
  <CompanySketch player="2" squad="3" at="51, 8" facing="-1, 0" share="0.1667"/>
</start>
