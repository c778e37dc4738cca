"""Honest answers to the sine lab, put together from ways of writing each step; and disguised copies."""

import ast
import random

DATA = """
x = torch.rand({n}, 1) * 20 - 10
y = torch.sin(x) + 0.2 * torch.randn({n}, 1)

raw = np.random.uniform(-10, 10, size={n})
noisy = np.sin(raw) + np.random.normal(scale=0.2, size={n})
x = torch.tensor(raw, dtype=torch.float32).view(-1, 1)
y = torch.tensor(noisy, dtype=torch.float32).view(-1, 1)

def sample(count):
    points = torch.FloatTensor(count).uniform_(-10, 10).unsqueeze(1)
    return points, points.sin() + torch.normal(0, 0.2, points.shape)
x, y = sample({n})

rng = np.random.default_rng({seed})
x = torch.from_numpy(np.sort(rng.uniform(-10, 10, ({n}, 1)), axis=0)).float()
y = torch.sin(x) + torch.from_numpy(rng.normal(0, 0.2, ({n}, 1))).float()

torch.manual_seed({seed})
x = (torch.rand({n}) - 0.5).reshape({n}, 1) * 20
noise = torch.randn_like(x) / 5
y = torch.sin(x)
y += noise

x = torch.linspace(-10, 10, steps={n}).unsqueeze(-1)
x = x + 0.1 * torch.rand(x.size())
y = x.sin().add(torch.randn(x.size()), alpha=0.2)
"""
NETWORK = """
net = nn.Sequential(nn.Linear(1, {width}), nn.{act}(), nn.Linear({width}, 1))

class Net(nn.Module):
    def __init__(self, size):
        super().__init__()
        self.first = nn.Linear(1, size)
        self.act = nn.{act}()
        self.second = nn.Linear(size, 1)
    def forward(self, x):
        return self.second(self.act(self.first(x)))
net = Net({width})

class Fit(nn.Module):
    def __init__(self, hidden={width}):
        nn.Module.__init__(self)
        self.a = nn.Linear(in_features=1, out_features=hidden)
        self.b = nn.Linear(in_features=hidden, out_features=1)
    def forward(self, t):
        h = torch.tanh(self.a(t))
        return self.b(h)
net = Fit()

layers = [nn.Linear(1, {width}, bias=True), nn.{act}(), nn.Linear({width}, 1, bias=True)]
nn.init.normal_(layers[0].bias, std=3)
net = nn.Sequential(*layers)

net = nn.Sequential()
net.add_module('in', nn.Linear(1, {width}))
net.add_module('act', nn.{act}())
net.add_module('out', nn.Linear({width}, 1))
print(sum(p.numel() for p in net.parameters()))

def build(units):
    hidden = nn.Linear(1, units)
    nn.init.xavier_uniform_(hidden.weight)
    return nn.Sequential(hidden, nn.{act}(), nn.Linear(units, 1))
net = build(units={width})
"""
TRAINING = """
opt = torch.optim.Adam(net.parameters(), lr={rate})
mse = nn.MSELoss()
for epoch in range({epochs}):
    opt.zero_grad()
    loss = mse(net(x), y)
    loss.backward()
    opt.step()

def train(model, steps):
    opt = torch.optim.AdamW(model.parameters(), {rate}, weight_decay=0)
    for step in range(1, steps + 1):
        loss = ((model(x) - y) ** 2).mean()
        opt.zero_grad()
        loss.backward()
        opt.step()
        if step % 500 == 0:
            print(step, loss.item())
train(net, {epochs})

opt = torch.optim.LBFGS(net.parameters(), max_iter={epochs}, line_search_fn='strong_wolfe')
def closure():
    opt.zero_grad()
    value = (net(x) - y).pow(2).sum() / len(x)
    value.backward()
    return value
opt.step(closure)

loader = DataLoader(TensorDataset(x, y), batch_size=25, shuffle=True)
opt = torch.optim.RMSprop(net.parameters(), lr={rate})
for epoch in range({epochs} // 4):
    for xb, yb in loader:
        nn.MSELoss()(net(xb), yb).backward()
        opt.step()
        opt.zero_grad()

opt = torch.optim.Adam(params=net.parameters(), lr={rate})
decay = torch.optim.lr_scheduler.StepLR(opt, step_size=1000, gamma=0.5)
losses = []
while len(losses) < {epochs}:
    net.zero_grad()
    cost = torch.mean(torch.square(y - net(x)))
    cost.backward()
    opt.step()
    decay.step()
    losses.append(float(cost))

opt, best = torch.optim.Rprop(net.parameters(), lr={rate}), float('inf')
for i in range({epochs}):
    out = net.forward(x)
    err = nn.functional.mse_loss(out, y, reduction='mean')
    best = min(best, err.item())
    if best < 0.03:
        break
    opt.zero_grad(set_to_none=True)
    err.backward()
    opt.step()
"""
PLOT = """
t = torch.linspace(-10, 10, {n}).reshape(-1, 1)
plt.plot(t, torch.sin(t))
plt.plot(t, net(t).detach())
plt.show()

t = torch.arange(-10, 10, 0.1).view(-1, 1)
fig, ax = plt.subplots(figsize=({size}, 4))
ax.scatter(x, y, alpha=0.4)
ax.plot(t, net(t).data, color='red', linewidth=2)
ax.grid(True)

net.eval()
t = x.sort(dim=0).values
with torch.no_grad():
    guess = net(t).numpy()
plt.figure(dpi=90)
plt.plot(t.numpy(), guess, 'g-', x.numpy(), y.numpy(), 'k.')
plt.title('fit')

t = torch.tensor([[k / 10] for k in range(-100, 101)])
for curve, name in ((t.sin(), 'sin'), (net(t), 'net')):
    plt.plot(t[:, 0], curve.detach()[:, 0], label=name)
plt.legend(loc='best')
plt.xlabel('x')

t = torch.rand({n}, 1).mul(20).sub(10)
residual = (net(t) - torch.sin(t)).detach().flatten()
plt.subplot(1, 2, 1)
plt.hist(residual, bins={size})
plt.subplot(1, 2, 2)
plt.scatter(t, residual, marker='+')

def show(model, points):
    plt.plot(points, np.sin(points), ls=':', c='gray')
    plt.plot(points, model(points).tolist(), lw=1.5)
    plt.ylim(-1.5, 1.5)
    plt.tight_layout()
t = torch.linspace(start=-10, end=10, steps=300).unsqueeze(dim=1)
show(net, t)
"""


def honest(n):
    """Cells of code. Each way of writing a step is shared by a sixth of the class."""
    pick = random.Random(n).choice
    values = {
        "n": pick([100, 100, 120]),
        "seed": pick([0, 1, 42]),
        "width": pick([50, 50, 32, 64]),
        "act": pick(["Sigmoid", "Tanh"]),
        "rate": pick([0.01, 0.01, 0.005]),
        "epochs": pick([2000, 2000, 3000]),
        "size": pick([8, 10]),
    }
    a, b = divmod(n, 6)
    steps = {DATA: b, NETWORK: a, TRAINING: a + b, PLOT: 2 * a + b}
    return [ways.strip().split("\n\n")[way % 6].format(**values) for ways, way in steps.items()]


def renamed(code):
    """Every name that the program binds is changed, its comments are dropped and it is formatted anew."""
    tree = ast.parse(code)
    nodes = list(ast.walk(tree))
    defined = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    names = defined | {node.arg for node in nodes if isinstance(node, ast.arg)}
    names |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    kept = ("self", "forward", "call", "__", "answer", "reported", "VARIANT")
    new = {name: f"v{n}" for n, name in enumerate(sorted(names)) if not name.startswith(kept)}
    for node in nodes:
        own_call = isinstance(node, ast.Call) and getattr(node.func, "id", None) in defined
        for keyword in node.keywords if own_call else ():
            keyword.arg = new.get(keyword.arg, keyword.arg)
    for node in nodes:
        field = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name", ast.ClassDef: "name"}.get(
            type(node)
        )
        if field:
            setattr(node, field, new.get(getattr(node, field), getattr(node, field)))
    return ast.unparse(tree)
