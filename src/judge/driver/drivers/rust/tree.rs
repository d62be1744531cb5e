use crate::TreeNode;
use prelude::{Rc, RefCell};

type Tree = Option<Rc<RefCell<TreeNode>>>;

thread_local! {
    /// The root of the first tree. A counted reference would break `Rc::get_mut` in the solution.
    static FIRST: std::cell::Cell<Option<*const RefCell<TreeNode>>> = std::cell::Cell::new(None);
}

/// Only a later argument of the same call names a node, so the first one is still alive.
fn named_node(value: i32) -> Tree {
    let root = FIRST.with(|first| first.get())?;
    let root = std::mem::ManuallyDrop::new(unsafe { Rc::from_raw(root) });
    let mut open = vec![Rc::clone(&root)];
    loop {
        let node = open.pop()?;
        if node.borrow().val as i64 == value as i64 {
            return Some(node);
        }
        open.extend(node.borrow().left.clone());
        open.extend(node.borrow().right.clone());
    }
}

impl FromJson for Tree {
    fn read(input: &mut Input) -> Self {
        if !input.0.starts_with('[') {
            return named_node(input.read());
        }
        let mut nodes = Vec::new();
        input.open();
        while input.has_item() {
            let is_null = input.0.strip_prefix("null").map(|rest| input.0 = rest).is_some();
            let node = (!is_null).then(|| TreeNode { val: input.read(), left: None, right: None });
            nodes.push(node.map(|node| Rc::new(RefCell::new(node))));
        }
        let mut children = nodes.iter().skip(1).cloned();
        for node in nodes.iter().flatten() {
            let node = &mut *node.borrow_mut();
            (node.left, node.right) = (children.next().flatten(), children.next().flatten());
        }
        let root = Rc::into_raw(nodes.into_iter().next()??);
        FIRST.with(|first| first.set(first.get().or(Some(root))));
        Some(unsafe { Rc::from_raw(root) })
    }
}

impl<'a> Lend<'a, Tree> for Tree {
    fn lend(first: &'a mut Tree) -> Self {
        first.clone()
    }
}

/// Brent's method, down each path from the root. Two parents may share a child.
fn has_cycle(root: &Tree) -> bool {
    let mut open = vec![(root.clone(), std::ptr::null(), 1usize)];
    while let Some((node, mark, depth)) = open.pop() {
        let Some(node) = node else { continue };
        if Rc::as_ptr(&node) == mark {
            return true;
        }
        let mark = if depth.is_power_of_two() { Rc::as_ptr(&node) } else { mark };
        let node = node.borrow();
        open.extend([&node.left, &node.right].map(|child| (child.clone(), mark, depth + 1)));
    }
    false
}

impl ToJson for Tree {
    fn write(&self, json: &mut String) {
        if RETURNS_NODE {
            return json.push_str(&self.as_ref().map_or("null".into(), |node| node.borrow().val.to_string()));
        }
        if has_cycle(self) {
            return ToJson::write(&"cycle", json);
        }
        let (mut open, mut nulls) = (prelude::VecDeque::from([self.clone()]), 0);
        json.push('[');
        while let Some(node) = open.pop_front() {
            let Some(node) = node else {
                nulls += 1;
                continue;
            };
            let node = node.borrow();
            json.extend(std::iter::repeat(",null").take(std::mem::take(&mut nulls)));
            json.extend((!json.ends_with('[')).then_some(','));
            ToJson::write(&node.val, json);
            open.extend([node.left.clone(), node.right.clone()]);
        }
        json.push(']');
    }
}
