kartwit: 1
steps:
  pickup: &tool {needs: "sees_axe !has_axe", gives: [has_axe, "!has_wood"], cost: 2}
  borrow: {<<: *tool, cost: 0.5}
  cut:
    needs: has_axe sees_tree
    gives: !sees_tree has_wood
