<!-- What the player sees and can do. docs/interface.md has the format. -->
<interface version="1" title="Knights and Archers" briefing="Battle.briefing">
  <player id="1" name="Azure"/>
  <player id="2" name="Ember"/>

  <!-- A command's selection, place and clicked row fill themselves. Any other parameter needs an <arg>. -->
  <button label="Attack" key="A" icon="sword" column="1" row="1" command="AttackMove" marker="attack"
          hint="March to a place, and fight whoever is on the way.">
    <arg name="queue" from="shift"/>
  </button>
  <button label="Move" key="M" icon="move" column="2" row="1" command="Move" hint="March to a place without stopping to fight.">
    <arg name="queue" from="shift"/>
  </button>
  <button label="Stop" key="S" icon="stop" column="3" row="1" command="Stop" hint="Drop all orders, and guard this place."/>
  <button label="Hold" key="H" icon="shield" column="4" row="1" command="Hold" hint="Stand fast, and chase nobody."/>

  <button label="Mixed" key="Q" icon="flag" column="1" row="2" command="Recruit" shows="Side.mix"
          hint="Reinforce with all three kinds.">
    <arg name="mix" value="Balanced"/>
  </button>
  <button label="Knights" key="W" icon="knight" column="2" row="2" command="Recruit" shows="Side.mix"
          hint="Reinforce with knights.">
    <arg name="mix" value="Knights"/>
  </button>
  <button label="Archers" key="E" icon="archer" column="3" row="2" command="Recruit" shows="Side.mix"
          hint="Reinforce with archers.">
    <arg name="mix" value="Archers"/>
  </button>
  <button label="Healers" key="R" icon="healer" column="4" row="2" command="Recruit" shows="Side.mix"
          hint="Reinforce with healers.">
    <arg name="mix" value="Healers"/>
  </button>

  <right-click on="ground" command="Move">
    <arg name="queue" from="shift"/>
  </right-click>
  <right-click on="enemy" command="Attack" marker="attack">
    <arg name="queue" from="shift"/>
  </right-click>

  <squads field="squads" command="SetSquad">
    <arg name="squad" from="squad"/>
  </squads>

  <terrain class="Tile" position="pos" size="size" seen="seenBy">
    <when field="ground" is="Hill" cover="hill"/>
    <when field="ground" is="Wood" cover="forest"/>
    <when field="ground" is="Marsh" cover="marsh"/>
  </terrain>

  <look class="Unit" position="pos" owner="player" facing="facing" size="0.86"
        health="health" max-health="maxHealth" route="route" details="health, arrows, order, mood">
    <when field="kind" is="Knight" shape="knight" name="Knight"/>
    <when field="kind" is="Archer" shape="archer" name="Archer">
      <when field="arrows" is="0" badge="empty" note="out of arrows"/>
    </when>
    <when field="kind" is="Healer" shape="healer" name="Healer"/>
    <when field="mood" is="Wounded" badge="blood" note="wounded"/>
    <when field="mood" is="Routed" badge="flag" note="routed"/>
    <when field="order" is="Move" goal="goal"/>
    <when field="order" is="AttackMove" goal="goal"/>
    <when field="order" is="Attack" goal="quarry"/>
  </look>
  <look class="Banner" shape="banner" owner="player" size="2.4" radius="radius" health="grip" max-health="1" selectable="false"/>
  <look class="Wall" shape="wall" position="a" end="b" size="0.9"/>
  <look class="Side" shape="none"/>
  <look class="Company" shape="none"/>
  <look class="ChartedWall" shape="none"/>
  <look class="Objective" shape="none"/>
  <look class="WallSketch" shape="none"/>
  <look class="GroundSketch" shape="none"/>
  <look class="BannerSketch" shape="none"/>
  <look class="CompanySketch" shape="none"/>
  <look class="HomeSketch" shape="none"/>

  <effect event="Shot" shape="arrow" from="from" at="to" hit="hit"/>
  <effect event="Blow" shape="blow" from="from" at="to" hit="hit"/>
  <effect event="Heal" shape="heal" from="from" at="to"/>
  <effect event="Death" shape="fall" at="pos" owner="player"/>
  <effect event="Capture" shape="ring" at="pos" owner="player" say="{owner} takes a banner."/>
  <effect event="Reinforcements" shape="ring" at="pos" owner="player" say="Reinforcements for {owner}."/>

  <counter label="Army" field="Side.alive"/>
  <counter label="Reserves" field="Side.reserves"/>
  <counter label="Score" field="Side.score" max="100"/>
  <victory field="Battle.winner" playing="-1" limit="Battle.limitSeconds"/>

  <slider label="Units" field="Battle.units" min="100" max="100000"/>
  <scenario name="Three Banners" about="Even armies meet on open ground."/>
  <scenario name="The Pass" start="pass" about="Outnumbered six to five, you hold the gaps in a wall."/>
  <scenario name="The Siege" start="siege" about="Storm a castle that has three gates."/>
  <scenario name="The Black Wood" start="ambush" about="Archers lie in wait for a host of knights."/>
  <scenario name="Drill" start="drill" slider="false" about="A small skirmish, to learn the controls."/>
</interface>
