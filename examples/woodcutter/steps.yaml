# A woodcutter who can carry one thing at a time: an axe, a log or a fruit.
# An expression that has a ! goes in quotes, since YAML has its own use for that sign.
kartwit: 1
steps:
  pickup_axe: {needs: "sees_axe !has_axe", gives: "has_axe !has_wood !has_fruit"}
  pickup_wood: {needs: "sees_wood !has_wood", gives: "has_wood !has_axe !has_fruit"}
  pickup_fruit: {needs: "sees_fruit !has_fruit", gives: "has_fruit !has_axe !has_wood"}
  cut_tree: {needs: has_axe sees_tree, gives: sees_wood sees_fruit}
  store_wood: {needs: has_wood sees_box, gives: "wood_stored !has_wood"}
  eat_fruit: {needs: has_fruit, gives: "!hungry !has_fruit"}
  grow_tree: {needs: has_fruit, gives: "sees_growing_tree !has_fruit"}
  wait: {needs: sees_growing_tree, gives: sees_tree, cost: 10} # dear, so it is the last resort
