<!-- A world that never ends. Each player who joins gets an army of `units`, and another when that one is lost. -->
<start>
  <Battle name="The Frontier" units="20" endless="true">
    <briefing>Nobody wins here. Take banners to keep your archers in arrows, and your army will be waiting when you return.</briefing>
  </Battle>

  <BannerSketch at="32, 20"/>
  <BannerSketch at="18, 12"/>
  <BannerSketch at="46, 12"/>
  <BannerSketch at="18, 28"/>
  <BannerSketch at="46, 28"/>

  <WallSketch from="28, 16" to="31, 16"/>
  <WallSketch from="33, 16" to="36, 16"/>
  <WallSketch from="28, 24" to="31, 24"/>
  <WallSketch from="33, 24" to="36, 24"/>
  <WallSketch from="28, 16" to="28, 24"/>
  <WallSketch from="36, 16" to="36, 24"/>
  <WallSketch from="14, 17" to="14, 23"/>
  <WallSketch from="50, 17" to="50, 23"/>

  <GroundSketch ground="Hill" from="17, 12" to="20, 12" radius="2.5"/>
  <GroundSketch ground="Hill" from="44, 28" to="47, 28" radius="2.5"/>
  <GroundSketch ground="Wood" from="40, 9" to="44, 16" radius="2.5"/>
  <GroundSketch ground="Wood" from="20, 24" to="24, 31" radius="2.5"/>
  <GroundSketch ground="Marsh" from="28, 10" to="35, 11" radius="2"/>
  <GroundSketch ground="Marsh" from="29, 29" to="36, 30" radius="2"/>
</start>
