//! A binary tree, as JSON has it and as the model does.
//!
//! JSON lists the nodes level by level, with `null` for a child that is not there. The model lists
//! them from left to right, each with its depth. Any numbers will do for those: the least is the
//! root's. So whatever the shrinker takes out or changes, a tree is left, and in the same order.

use std::collections::VecDeque;

use serde_json::Value;

/// Level by level, the position of each node among `depths`.
pub fn level_order(depths: &[i128]) -> Vec<Option<usize>> {
    let mut children = vec![[None; 2]; depths.len()];
    let mut right_edge: Vec<usize> = Vec::new();
    for node in 0..depths.len() {
        while let Some(deeper) = right_edge.pop_if(|other| depths[*other] > depths[node]) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(node);
        }
        right_edge.push(node);
    }
    let (mut order, mut open) = (Vec::new(), VecDeque::from([right_edge.first().copied()]));
    while let Some(node) = open.pop_front() {
        order.push(node);
        open.extend(node.into_iter().flat_map(|node| children[node]));
    }
    while order.pop_if(|last| last.is_none()).is_some() {}
    order
}

/// From left to right, each value with its depth. `None` if a value has no parent.
pub fn in_order(items: &[Value]) -> Option<Vec<(&Value, usize)>> {
    let (mut first_child, mut places) = (vec![0; items.len()], 1);
    for index in (0..items.len()).filter(|&index| !items[index].is_null()) {
        if index >= places {
            return None;
        }
        first_child[index] = places;
        places += 2;
    }
    let (mut order, mut open, mut next) = (Vec::new(), Vec::new(), (0, 0));
    loop {
        while items.get(next.0).is_some_and(|item| !item.is_null()) {
            open.push(next);
            next = (first_child[next.0], next.1 + 1);
        }
        let Some((index, depth)) = open.pop() else { return Some(order) };
        order.push((&items[index], depth));
        next = (first_child[index] + 1, depth + 1);
    }
}
