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

  <look class="Unit" position="pos" owner="player" facing="vel" health="health" route="route" size="1"
        details="health, arrows, order, mood">
    <when field="kind" is="Knight" shape="knight" name="Knight" max-health="40"/>
    <when field="kind" is="Archer" shape="archer" name="Archer" max-health="16"/>
    <when field="kind" is="Healer" shape="healer" name="Healer" max-health="18"/>
    <when field="mood" is="Wounded" badge="blood" note="wounded"/>
    <when field="mood" is="Routed" badge="flag" note="routed"/>
    <when field="order" is="Move" goal="goal"/>
    <when field="order" is="AttackMove" goal="goal"/>
    <when field="order" is="Attack" goal="quarry"/>
  </look>
  <look class="Banner" shape="banner" owner="player" size="2.4" radius="radius" health="grip" max-health="1" selectable="false"/>
  <look class="Wall" shape="wall" position="a" end="b" size="0.9"/>

  <effect event="Shot" shape="arrow" from="from" at="to" hit="hit"/>
  <effect event="Blow" shape="blow" from="from" at="to" hit="hit"/>
  <effect event="Heal" shape="heal" from="from" at="to"/>
  <effect event="Death" shape="fall" at="pos" owner="player"/>
  <effect event="Capture" shape="ring" at="pos" owner="player"/>

  <counter label="Army" class="Side" owner="player" field="alive"/>
  <counter label="Score" class="Side" owner="player" field="score"/>
  <victory field="Battle.winner" playing="-1"/>

  <slider label="Units" field="Battle.units" min="100" max="100000"/>
  <scenario name="Three Banners" about="Open ground. Hold more banners than the enemy, or break their army."/>
</interface>
